// The package's entry in Node, whose `fetch` cannot read files.

import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { coresWith } from "./cores.js";
import { buffersOf } from "./data-parallel.js";
import { init as initFrom } from "./index.js";
import { read_workbook as readWorkbookWith } from "./workbook.js";

export * from "../pkg/full/spiral_lab.js";

/** @type {typeof import("./types.js").init} */
export async function init(source) {
  await initFrom(source ?? readFileSync(new URL("../pkg/full/spiral_lab_bg.wasm", import.meta.url)));
}

/** @type {typeof import("./types.js").read_workbook} */
export function read_workbook(bytes, source) {
  const engine = new URL("../pkg/workbook/spiral_workbook_bg.wasm", import.meta.url);
  return readWorkbookWith(bytes, source ?? readFileSync(engine));
}

export const Cores = coresWith((onReply, onFailure) => {
  // The program's own flags, such as --input-type, need not suit a worker.
  const worker = new Worker(new URL("./node-helper.js", import.meta.url), { execArgv: [] });
  // An idle helper does not keep the program from ending.
  worker.on("message", onReply).on("error", onFailure).on("exit", onFailure).unref();
  return {
    post: (request) => worker.postMessage(request, buffersOf(request)),
    stop: () => worker.terminate(),
  };
}, availableParallelism);
