"""What scikit-learn makes of the predictions and splits on standard input."""

import json
import sys
from typing import Any

import numpy as np
from sklearn import metrics
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.class_weight import compute_class_weight


def judge(case: dict[str, Any]) -> dict[str, Any]:
    train, test = [(np.array(case[it]["inputs"]), np.array(case[it]["targets"])) for it in ("train", "test")]
    actual, outputs = test[1], np.array(case["outputs"])
    if case["classes"] == 0:
        constant, linear = DummyRegressor().fit(*train), LinearRegression().fit(*train)
        return {
            "errors": [metrics.mean_absolute_error(actual, outputs), metrics.root_mean_squared_error(actual, outputs)],
            "baselines": [model.score(*test) for model in (constant, linear)],
            "baseline_errors": [metrics.mean_absolute_error(actual, it.predict(test[0])) for it in (constant, linear)],
        }

    if outputs.shape[1] == 1:
        outputs = np.hstack([1 - outputs, outputs])
    labels, positive = np.arange(case["classes"]), case["positive"]
    answers, found = outputs.argmax(axis=1), {}
    if positive is not None:
        score = outputs[:, positive]
        answers = np.where(score > case["threshold"], positive, 1 - positive)
        found["ranking"] = [it(actual == positive, score) for it in (metrics.roc_auc_score, metrics.average_precision_score)]
    precision, recall, _, _ = metrics.precision_recall_fscore_support(actual, answers, labels=labels, zero_division=0)
    weights = compute_class_weight(case["class_weight"], classes=labels, y=train[1])[actual.astype(int)]
    logistic = LogisticRegression(class_weight=case["class_weight"])
    models = (DummyClassifier(), make_pipeline(StandardScaler(), logistic))
    return found | {
        "confusion": metrics.confusion_matrix(actual, answers, labels=labels).tolist(),
        "scores": [metrics.accuracy_score(actual, answers), *precision, *recall],
        "loss": metrics.log_loss(actual, outputs / outputs.sum(axis=1, keepdims=True), sample_weight=weights, normalize=False) / len(actual),
        "baselines": [model.fit(*train).score(*test) for model in models],
    }


print(json.dumps([judge(case) for case in json.load(sys.stdin)]))
