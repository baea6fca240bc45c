// Pythons with the libraries that exported models are checked against.

import { join } from "node:path";
import { announce, fail, outputOf, root, run } from "./run.mjs";
import { unlessFresh } from "./stamp.mjs";

/** The path of the Python for `npm test`: SPIRAL_PYTHON if it is set, or else the one in .venv. */
export const ensurePython = () =>
  process.env.SPIRAL_PYTHON ||
  ensureEnvironment(".venv", ["numpy", "onnx", "onnxruntime", "safetensors", "scikit-learn"]);

/** The same for the notebooks. */
export const ensureFrameworks = () =>
  process.env.SPIRAL_FRAMEWORKS_PYTHON ||
  ensureEnvironment(".venv-frameworks", ["numpy", "torch", "keras", "nbclient", "ipykernel"]);

/**
 * @param {string} folder
 * @param {string[]} libraries
 */
function ensureEnvironment(folder, libraries) {
  const python = join(root, folder, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
  unlessFresh({ stamp: `${folder}/.stamp`, inputs: [], settings: libraries }, () => {
    const system =
      ["python3", "python"].find((name) => outputOf(name, ["-c", "import ensurepip, venv; print(1)"])) ??
      fail("Install Python 3 with its venv module (on Debian and Ubuntu: apt install python3-venv).");
    announce(`Installing ${libraries.join(", ")} in ${folder}`);
    run(system, ["-m", "venv", "--clear", folder]);
    run(python, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", ...libraries]);
  });
  return python;
}
