"""Runs exported models in NumPy and ONNX Runtime. Reads a list of cases as JSON, and prints the results."""

import json
import runpy
import sys

import numpy as np
import onnx
import onnxruntime


def run_onnx(path, rows):
    onnx.checker.check_model(path, full_check=True)
    session = onnxruntime.InferenceSession(path)
    feeds = {
        "inputs": np.array([[v for v in row if not isinstance(v, str)] for row in rows], np.float32),
        "text": np.array([[v for v in row if isinstance(v, str)] for row in rows], object),
    }
    (outputs,) = session.run(["outputs"], {i.name: feeds[i.name] for i in session.get_inputs()})
    metadata = session.get_modelmeta().custom_metadata_map
    return outputs.tolist(), {key: json.loads(value) for key, value in metadata.items()}


def run(case):
    script = runpy.run_path(case["path"] + ".py")
    result = {"numpy": script["predict"](case["rows"]).tolist()}
    result["names"] = [script["COLUMNS"], script["TARGET"], script.get("CLASSES", [])]
    result["scores"] = [float(score) for score in script["scores"](script["test_x"], script["test_y"])]
    script["train"](case["epochs"])
    result["trained"] = script["predict"](case["rows"]).tolist()
    result["onnx"], result["metadata"] = run_onnx(case["path"] + ".onnx", case["rows"])
    return result


json.dump([run(case) for case in json.load(sys.stdin.buffer)], sys.stdout)
