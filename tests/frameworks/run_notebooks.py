"""Runs exported notebooks. Reads a list of cases as JSON, and prints the results."""

import contextlib
import io
import json
import sys
import traceback
from typing import Any

import nbclient
import nbformat


def run(case: dict[str, Any]) -> dict[str, Any]:
    notebook = nbformat.read(case["path"], as_version=4)
    nbformat.validate(notebook)
    if case["in_jupyter"]:
        nbclient.execute(notebook)
        return {"printed": "".join(output.get("text", "") for output in notebook.cells[-1].outputs)}

    # The last cell trains for long, so its place is taken by the epochs that the case asks for.
    names: dict[str, Any] = {}
    for cell in notebook.cells[:-1]:
        if cell.cell_type == "code":
            exec(cell.source, names)
    result = {"predicted": names["predict"](case["rows"]).tolist()}
    result["scores"] = [float(score) for score in names["scores"](*names["SPLITS"]["test"])]
    names["train"](case["epochs"])
    return result | {"trained": names["predict"](case["rows"]).tolist()}


def result_of(case: dict[str, Any]) -> dict[str, Any]:
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            return run(case)
    except Exception:
        return {"error": traceback.format_exc()}


json.dump([result_of(case) for case in json.load(sys.stdin.buffer)], sys.stdout)
