// The package's entry in browsers and bundlers.

import load from "../pkg/full/spiral_lab.js";
import { coresWith } from "./cores.js";
import { webWorkerStarter } from "./data-parallel.js";

export * from "../pkg/full/spiral_lab.js";
export { read_workbook } from "./workbook.js";

/** @type {Promise<unknown> | undefined} */
let loading;

/** @type {typeof import("./types.js").init} */
export async function init(source) {
  // Callers that overlap must share one instance, or one's objects would point into the other's memory.
  loading ??= load(source === undefined ? undefined : { module_or_path: source }).catch((error) => {
    loading = undefined;
    throw source === undefined && error instanceof WebAssembly.CompileError ? notFound(error) : error;
  });
  await loading;
}

/**
 * A development server answers an unknown address with a web page, which fails to compile.
 * @param {Error} cause
 */
function notFound(cause) {
  const cure =
    'With Vite 7 or older, add optimizeDeps: { exclude: ["spiral-lab"] } to vite.config.js. ' +
    "With another tool, pass init() the address of spiral-lab/spiral_lab_bg.wasm.";
  return new Error(`spiral-lab could not load spiral_lab_bg.wasm. ${cure} (${cause.message})`, { cause });
}

export const Cores = coresWith(
  webWorkerStarter(() => new Worker(new URL("./helper.js", import.meta.url), { type: "module" })),
  () => navigator.hardwareConcurrency,
);
