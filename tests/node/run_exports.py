"""Runs exported models in NumPy and ONNX Runtime. Reads a list of cases as JSON, and prints the results."""

import json
import runpy
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime


def run_onnx(case: dict[str, Any], columns: list[str]) -> dict[str, Any]:
    path, rows = case["path"] + ".onnx", case["rows"]
    onnx.checker.check_model(path, full_check=True)
    session = onnxruntime.InferenceSession(path)
    metadata = {key: json.loads(value) for key, value in session.get_modelmeta().custom_metadata_map.items()}
    first, feeds = session.get_inputs()[0], {}
    if first.name == "inputs":
        numbers = np.array(case.get("numbers", rows), float if first.type == "tensor(double)" else np.float32)
        feeds["inputs"] = numbers.reshape(-1, *first.shape[1:])
    if metadata["text"]:
        feeds["text"] = np.array([[str(row[columns.index(name)]) for name in metadata["text"]] for row in rows], object)
    (outputs,) = session.run(["outputs"], feeds)
    return {"onnx": outputs.tolist(), "metadata": metadata, "input_type": first.type}


def compile_notebook(path: str) -> None:
    """Only the syntax. `npm run test:frameworks` runs the notebooks."""
    for cell in json.loads(Path(path).read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            compile("".join(cell["source"]), path, "exec")


def run(case: dict[str, Any]) -> dict[str, Any]:
    script = runpy.run_path(case["path"] + ".py")
    columns = script.get("COLUMNS", [])
    result = {"numpy": script["predict"](case["rows"]).tolist()}
    result["names"] = [columns, script["TARGET"], script.get("CLASSES", [])]
    result["scores"] = [float(score) for score in script["scores"](script["test_x"], script["test_y"])]
    script["train"](case["epochs"])
    result["trained"] = script["predict"](case["rows"]).tolist()
    for framework in "pytorch", "keras":
        compile_notebook(f"{case['path']}-{framework}.ipynb")
    return result | run_onnx(case, columns)


json.dump([run(case) for case in json.load(sys.stdin.buffer)], sys.stdout)
