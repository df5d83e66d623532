import "@fontsource-variable/inter/wght.css";
import "./styles/index.css";
import "./i18n/setup";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Router } from "wouter";
import { arrive } from "./api/arrival";
import { queryClient } from "./api/hooks";
import { onSignOut } from "./api/key";
import { afterNextHeartbeat } from "./api/outage";
import { App } from "./app/App";
import { basePath } from "./server";

// A script fails to load in an outage, or in a tab left open across an upgrade. Browsers remember the failure until the
// page is reloaded, and a reload during an outage would show the browser's own error page.
addEventListener("vite:preloadError", () => afterNextHeartbeat(() => location.reload()));

onSignOut(() => queryClient.resetQueries());

arrive(() => queryClient.resetQueries()).then(() =>
  createRoot(document.getElementById("root") as HTMLElement).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <Router base={basePath}>
          <App />
        </Router>
      </QueryClientProvider>
    </StrictMode>,
  ),
);
