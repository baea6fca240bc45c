import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site live under any path of any static host.
  base: "./",
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  worker: { format: "es" },
  build: { target: "es2022", modulePreload: { polyfill: false } },
  optimizeDeps: { entries: ["index.html", "www/engine/*.worker.ts"] },
  server: { host: "127.0.0.1", watch: { ignored: ["**/target/**", "**/.venv/**", "**/bench/**"] } },
});
