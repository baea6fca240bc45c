// A worker of `Cores` in a browser.

import init, { Helper } from "../pkg/full/spiral_lab.js";
import { answerErrands } from "./crew.js";

answerErrands(
  /** @type {Worker} */ (/** @type {unknown} */ (self)),
  init().then(() => new Helper()),
);
