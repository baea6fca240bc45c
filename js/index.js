// The package's entry in browsers and bundlers.

import load from "../pkg/full/spiral_lab.js";
import { coresWith } from "./cores.js";
import { hireWebWorker } from "./crew.js";

export * from "../pkg/full/spiral_lab.js";

/** @type {Promise<unknown> | undefined} */
let loading;

/** @type {typeof import("./types.js").init} */
export async function init(source) {
  // Callers that overlap must share one instance, or one's objects would point into the other's memory.
  loading ??= load(source === undefined ? undefined : { module_or_path: source }).catch((error) => {
    loading = undefined;
    throw error;
  });
  await loading;
}

export const Cores = coresWith(
  hireWebWorker(() => new Worker(new URL("./helper.js", import.meta.url), { type: "module" })),
  () => navigator.hardwareConcurrency,
);
