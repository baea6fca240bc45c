// A worker of `Cores` in Node.

import { parentPort } from "node:worker_threads";
import { answerErrands } from "./crew.js";
import { Helper, init } from "./node.js";

answerErrands(
  /** @type {MessagePort} */ (/** @type {unknown} */ (parentPort)),
  init().then(() => new Helper()),
);
