import { defineConfig } from "vite";
import { offlineFile } from "./scripts/lib/offline.mjs";
import { OLDEST_BROWSERS } from "./scripts/lib/oldest-browsers.mjs";

const compiling = defineConfig({
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  build: {
    target: Object.entries(OLDEST_BROWSERS).map(([name, version]) => name + version),
    modulePreload: { polyfill: false },
  },
});

export default defineConfig({
  ...compiling,
  // Relative addresses let the site live under any path of any static host.
  base: "./",
  plugins: [offlineFile(compiling)],
  worker: { format: "es" },
  optimizeDeps: { entries: ["index.html", "www/engine/*.worker.ts"] },
  server: { host: "127.0.0.1", watch: { ignored: ["**/target/**", "**/.venv*/**", "**/bench/**"] } },
});
