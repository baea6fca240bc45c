// A worker of `Cores` in Node.

import { parentPort } from "node:worker_threads";
import { answerRequests } from "./data-parallel.js";
import { answer_grid, Helper, init } from "./node.js";

answerRequests(
  /** @type {MessagePort} */ (/** @type {unknown} */ (parentPort)),
  init().then(() => new Helper()),
  answer_grid,
);
