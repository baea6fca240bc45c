// Works out shares of a large batch for the training worker.

import { answerErrands } from "../../../js/crew.js";
import init, { Helper } from "../../../pkg/lean/spiral_lab.js";

answerErrands(
  self,
  init().then(() => new Helper()),
);
