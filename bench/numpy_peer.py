"""Prints the milliseconds that NumPy takes for a training step: numpy_peer.py WORKLOAD_JSON MILLISECONDS"""

import itertools
import json
import sys
import time

import numpy as np

workload = json.loads(sys.argv[1])
seconds = float(sys.argv[2]) / 1000
rate, batch, classes = workload["rate"], workload["batch"], workload["classes"]
use_tanh = {"tanh": True, "relu": False}[workload["activation"]]
use_adam = {"adam": True, "sgd": False}[workload["optimizer"]]
random = np.random.default_rng(0)


def spiral_batch():
    labels = random.integers(classes, size=batch)
    radius = random.random(batch)
    angle = 2.5 * (4 * labels + 4 * radius + 0.2 * random.standard_normal(batch))
    inputs = np.column_stack([radius * np.sin(angle), radius * np.cos(angle)])
    return inputs.astype(np.float32), np.eye(classes, dtype=np.float32)[labels]


batches = itertools.cycle([spiral_batch() for _ in range(workload["rows"] // batch)])
sizes = [workload["inputs"], *workload["hidden"], classes]
weights = [random.normal(0, (2 / n) ** 0.5, (n, m)).astype(np.float32) for n, m in zip(sizes, sizes[1:])]
biases = [np.zeros(m, np.float32) for m in sizes[1:]]
moments = {id(p): (np.zeros_like(p), np.zeros_like(p)) for p in weights + biases}
step_numbers = itertools.count(1)


def update(parameter, gradient, t):
    if use_adam:
        m, v = moments[id(parameter)]
        m += 0.1 * (gradient - m)
        v += 0.001 * (gradient * gradient - v)
        parameter -= rate / (1 - 0.9**t) * m / (np.sqrt(v / (1 - 0.999**t)) + 1e-7)
    else:
        parameter -= rate * gradient


def step():
    inputs, targets = next(batches)
    t = next(step_numbers)
    values = [inputs]
    for w, b in zip(weights[:-1], biases):
        z = values[-1] @ w
        z += b
        values.append(np.tanh(z, out=z) if use_tanh else np.maximum(z, 0, out=z))
    logits = values[-1] @ weights[-1] + biases[-1]
    exp = np.exp(logits - logits.max(axis=1, keepdims=True))
    delta = (exp / exp.sum(axis=1, keepdims=True) - targets) / batch

    for layer in reversed(range(len(weights))):
        a = values[layer]
        weight_gradient, bias_gradient = a.T @ delta, delta.sum(axis=0)
        if layer > 0:
            delta = delta @ weights[layer].T
            delta *= (1 - a * a) if use_tanh else (a > 0)
        update(weights[layer], weight_gradient, t)
        update(biases[layer], bias_gradient, t)


def milliseconds_per_step():
    start, steps = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < seconds:
        step()
        steps += 1
    return 1000 * elapsed / steps


milliseconds_per_step()  # warm-up
print(milliseconds_per_step())
assert all(np.isfinite(w).all() for w in weights)
