// Builds offline.html: the page, its lazy views, its workers and the engine in one file.

import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build, normalizePath } from "vite";

const NAME = "offline.html";
const NEW_WORKER =
  /new Worker\(\s*new URL\("([^"]+)", import\.meta\.url\),\s*\{\s*type: "module",?\s*\},?\s*\)/g;
const WASM_ADDRESS = "new URL('spiral_lab_bg.wasm', import.meta.url)";
const WORKBOOK_ADDRESS = "new URL('spiral_workbook_bg.wasm', import.meta.url)";

/** @param {string} path */
const inProject = (path) => normalizePath(fileURLToPath(new URL(`../../${path}`, import.meta.url)));

/**
 * A Vite plugin that adds the file to the site.
 * @param {import("vite").UserConfig} shared how the page's code is compiled
 * @returns {import("vite").Plugin}
 */
export function offlineFile(shared) {
  return {
    name: "offline-file",
    async generateBundle() {
      this.emitFile({ type: "asset", fileName: NAME, source: await page(shared) });
    },
    configureServer(server) {
      server.middlewares.use(`/${NAME}`, (_request, response, next) => {
        page(shared).then((html) => response.setHeader("Content-Type", "text/html").end(html), next);
      });
    },
  };
}

/** @param {import("vite").UserConfig} shared */
async function page(shared) {
  const { code, css } = await bundle(inProject("www/main.tsx"), shared);
  const wasm = readFileSync(inProject("pkg/full/spiral_lab_bg.wasm")).toString("base64");
  // Inside a script element, these two would change where it ends. They only occur in quoted text.
  const script = code.replace(/<(?=\/script|!--)/gi, "\\x3C");
  const inline = [
    '<meta name="spiral-lab-experiment" content="" />',
    `<style>${css}</style>`,
    `<script type="module">self.SPIRAL_LAB_WASM="data:application/wasm;base64,${wasm}";${script}</script>`,
  ];
  return readFileSync(inProject("index.html"), "utf8").replace(/<script type="module".*<\/script>/, () =>
    inline.join("\n"),
  );
}

/**
 * One script that imports and fetches nothing.
 * @param {string} entry
 * @param {import("vite").UserConfig} shared
 * @returns {Promise<{ code: string, css: string }>}
 */
async function bundle(entry, shared) {
  const built = await build({
    ...shared,
    configFile: false,
    logLevel: "warn",
    // The full engine can do all that the lean one can, so the file needs only the one.
    resolve: {
      alias: [
        { find: /^.*\/pkg\/lean\//, replacement: inProject("pkg/full/") },
        { find: "./two-parts.ts", replacement: "./one-part.ts" },
      ],
    },
    define: { "process.env.NODE_ENV": '"production"' },
    plugins: [inlineEverything(shared)],
    build: {
      target: shared.build?.target,
      write: false,
      lib: { entry, formats: ["iife"], name: "lab", cssFileName: "lab" },
    },
  });
  const files = [built].flat().flatMap((result) => ("output" in result ? result.output : []));
  const stray = files.slice(1).find((file) => !file.fileName.endsWith(".css"));
  if (stray) throw new Error(`${NAME} would need another file: ${stray.fileName}`);
  const [code, css = ""] = files.map((file) => (file.type === "chunk" ? file.code : String(file.source)));
  return { code, css };
}

/**
 * @param {import("vite").UserConfig} shared
 * @returns {import("vite").Plugin}
 */
function inlineEverything(shared) {
  return {
    name: "inline-everything",
    enforce: "pre",
    async transform(source, id) {
      let code = source.replace(WASM_ADDRESS, "SPIRAL_LAB_WASM");
      code = code.replace(WORKBOOK_ADDRESS, () => {
        const wasm = readFileSync(inProject("pkg/workbook/spiral_workbook_bg.wasm"));
        return `"data:application/wasm;base64,${wasm.toString("base64")}"`;
      });
      const workers = [...source.matchAll(NEW_WORKER)];
      for (const [call, path] of workers) {
        const worker = await bundle(resolve(dirname(id), path), shared);
        code = code.replace(call, () => `inlineWorker(${JSON.stringify(worker.code)})`);
      }
      if (workers.length > 0) {
        code += `\nimport { inlineWorker } from ${JSON.stringify(inProject("www/engine/inline-worker.ts"))};`;
      }
      if (code.includes("import.meta.url")) this.error(`${id} uses an address that ${NAME} cannot have.`);
      return code === source ? null : { code, map: null };
    },
  };
}
