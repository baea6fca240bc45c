// A worker of `Cores` in a browser.

import init, { answer_grid, Helper } from "../pkg/full/spiral_lab.js";
import { answerRequests } from "./data-parallel.js";

answerRequests(
  /** @type {Worker} */ (/** @type {unknown} */ (self)),
  init().then(() => new Helper()),
  answer_grid,
);
