// Works out shares of a large batch for the training worker.

import { answerRequests } from "../../../js/data-parallel.js";
import init, { Helper } from "../../../pkg/lean/spiral_lab.js";

answerRequests(
  self,
  init().then(() => new Helper()),
);
