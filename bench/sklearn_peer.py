"""scikit-learn beside Spiral Lab: `python sklearn_peer.py JOB`, with JSON on standard input and output."""

import json
import sys
import time
import warnings
from typing import Any

import numpy as np
from sklearn import datasets
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

Json = dict[str, Any]


def bundled(_: Json) -> Json:
    """The tables that come with scikit-learn, as CSV."""
    tables = {}
    for name in ["iris", "wine", "breast_cancer", "digits"]:
        x, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        header = ",".join([*(f"x{column}" for column in range(x.shape[1])), "target"])
        rows = (",".join([*map(str, row), f"class {value}"]) for row, value in zip(x, y))
        tables[name] = "\n".join([header, *rows])
    return tables


def rows_of(split: Json, *names: str) -> tuple[np.ndarray, np.ndarray]:
    inputs = [row for name in names for row in split[name]["inputs"]]
    return np.array(inputs), np.array([value for name in names for value in split[name]["targets"]])


def standardized(model: Any, x: np.ndarray, is_number: bool) -> Any:
    """Numbers are standardized, the target too. Columns of 0 and 1 stay as they are."""
    numbers = np.flatnonzero(~np.isin(x, [0, 1]).all(axis=0))
    scale = ColumnTransformer([("numbers", StandardScaler(), numbers)], remainder="passthrough")
    pipeline = Pipeline([("scale", scale), ("model", model)])
    return TransformedTargetRegressor(pipeline, transformer=StandardScaler()) if is_number else pipeline


def scores(job: Json) -> Json:
    """The mean test score of the default MLP and of a linear model, which learn from all other rows."""
    is_number, found = job["is_number"], []
    for seed, split in enumerate(job["splits"]):
        x, y = rows_of(split, "train", "validation")
        mlp = (MLPRegressor if is_number else MLPClassifier)(random_state=seed)
        linear = LinearRegression() if is_number else LogisticRegression(max_iter=1000)
        fitted = [standardized(model, x, is_number).fit(x, y) for model in (mlp, linear)]
        found.append([model.score(*rows_of(split, "test")) for model in fitted])
    return dict(zip(["mlp", "linear"], np.mean(found, axis=0).tolist()))


def grid_search(job: Json) -> Json:
    """Five-fold search over the same penalties, with the same layers and learning rate."""
    is_number = job["is_number"]
    x, y = rows_of(job["split"], "train", "validation")
    mlp = (MLPRegressor if is_number else MLPClassifier)(
        hidden_layer_sizes=job["layers"], learning_rate_init=job["learning_rate"], random_state=0
    )
    # scikit-learn divides its penalty by the batch size.
    alphas = [l2 * min(200, len(x) * 4 // 5) for l2 in job["penalties"]]
    name = "regressor__model__alpha" if is_number else "model__alpha"
    search = GridSearchCV(standardized(mlp, x, is_number), {name: alphas}, cv=5)
    start = time.perf_counter()
    search.fit(x, y)
    return {"seconds": time.perf_counter() - start, "score": search.score(*rows_of(job["split"], "test"))}


if __name__ == "__main__":
    warnings.simplefilter("ignore", ConvergenceWarning)
    jobs = {"bundled": bundled, "scores": scores, "grid_search": grid_search}
    print(json.dumps(jobs[sys.argv[1]](json.load(sys.stdin))))
