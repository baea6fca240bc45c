// npm run wasm [-- --quick]

import { options } from "./lib/run.mjs";
import { buildWasm } from "./lib/wasm.mjs";

buildWasm(options({ quick: { type: "boolean" } }).values);
