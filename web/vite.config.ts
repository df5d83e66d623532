import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  // Scripts and styles then find each other under any path that a proxy gives the server.
  base: "./",
  plugins: [react()],
  resolve: { tsconfigPaths: true },
  server: { proxy: { "^/(graphql|auth/)": "http://127.0.0.1:8080" } },
  build: {
    // The dashboard's Content-Security-Policy allows no data: URLs.
    assetsInlineLimit: 0,
    // The budget that matters is in gzipped bytes, and a browser test holds it.
    chunkSizeWarningLimit: 1000,
    license: { fileName: "licenses.md" },
    rolldownOptions: { input: ["index.html", "playground.html", "widget.html"] },
  },
});
