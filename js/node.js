// The package's entry in Node, whose `fetch` cannot read files.

import { readFileSync } from "node:fs";
import { init as initFrom } from "./index.js";

export * from "../pkg/full/spiral_lab.js";

/** @type {typeof import("./types.js").init} */
export async function init(source) {
  await initFrom(source ?? readFileSync(new URL("../pkg/full/spiral_lab_bg.wasm", import.meta.url)));
}
