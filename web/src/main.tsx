import "@fontsource-variable/inter/wght.css";
import "./styles/index.css";
import "./i18n/setup";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api/hooks";
import { App } from "./app/App";

// A tab left open across an upgrade asks for files that the server no longer has.
addEventListener("vite:preloadError", () => location.reload());

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
