// npm run test:frameworks. It stands apart from `npm test`, since PyTorch is a download of some gigabytes.

import { run } from "./lib/run.mjs";
import { filesIn } from "./lib/stamp.mjs";
import { buildWasm } from "./lib/wasm.mjs";

buildWasm({ quick: true });
// Keras can run on PyTorch, which saves a second download.
process.env.KERAS_BACKEND ??= "torch";
const tests = filesIn("tests/frameworks").filter((file) => file.endsWith(".test.mjs"));
run(process.execPath, ["--test", "--test-reporter=spec", ...tests]);
