// A Python with the libraries that exported models are checked against.

import { join } from "node:path";
import { announce, fail, outputOf, root, run } from "./run.mjs";
import { unlessFresh } from "./stamp.mjs";

const LIBRARIES = ["numpy", "onnx", "onnxruntime", "safetensors"];

/** The path of that Python: SPIRAL_PYTHON if it is set, or else the one in .venv. */
export function ensurePython() {
  if (process.env.SPIRAL_PYTHON) return process.env.SPIRAL_PYTHON;

  const python = join(root, ".venv", process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
  unlessFresh({ stamp: ".venv/.stamp", inputs: [], settings: LIBRARIES }, () => {
    const system =
      ["python3", "python"].find((name) => outputOf(name, ["-c", "import ensurepip, venv; print(1)"])) ??
      fail("Install Python 3 with its venv module (on Debian and Ubuntu: apt install python3-venv).");
    announce(`Installing ${LIBRARIES.join(", ")} in .venv`);
    run(system, ["-m", "venv", "--clear", ".venv"]);
    run(python, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", ...LIBRARIES]);
  });
  return python;
}
