"""Finds out, by running them, what PyTorch and Keras do by default. Prints the manual's table as JSON."""

import json
import math
import sys
from collections.abc import Callable

import keras
import numpy as np
import torch
from torch import nn


def which(value: float, candidates: dict[str, float]) -> str:
    """The one formula that gives this value."""
    (name,) = [name for name, expected in candidates.items() if math.isclose(float(value), expected, rel_tol=1e-4)]
    return name


def power(number: float) -> str:
    return f"1e{round(math.log10(number))}"


def torch_steps(make: Callable, gradient: float, rates: list[float]) -> float:
    """How far a weight moves from 0, with a step at each of the rates."""
    weight = torch.zeros(1, requires_grad=True)
    optimizer = make([weight])
    for rate in rates:
        optimizer.param_groups[0]["lr"], weight.grad = rate, torch.tensor([gradient])
        optimizer.step()
    return -weight.item()


def keras_steps(make: Callable, gradient: float, rates: list[float]) -> float:
    weight, optimizer = keras.Variable([0.0]), make()
    for rate in rates:
        optimizer.learning_rate = rate
        optimizer.apply([keras.ops.convert_to_tensor([gradient])], [weight])
    return -float(weight.numpy()[0])


def rule(steps: Callable, make: Callable, kept: float, start: float, epsilon: float) -> str:
    """Where ε goes. After one step, s is `start` plus the share `kept` of g²."""
    g = math.sqrt(epsilon)
    s = start + kept * g**2
    formulas = {"√s + ε": g / (math.sqrt(s) + epsilon), "√(s + ε)": g / math.sqrt(s + epsilon)}
    return f"ε {power(epsilon)}, " + which(steps(make, g, [1.0]), formulas)


def adam(steps: Callable, make: Callable, epsilon: float) -> str:
    formulas = {"after": 1 / 2, "before": 1 / (1 + 1 / math.sqrt(1 - 0.999))}
    return f"ε {power(epsilon)}, {which(steps(make, epsilon, [1.0]), formulas)}"


def momentum(steps: Callable, make: Callable) -> str:
    formulas = {"each new gradient": 1 + (0.9 + 0.5), "the whole momentum": 1 + 0.5 * (0.9 + 1)}
    return which(steps(make, 1.0, [1.0, 0.5]), formulas)


def gelu(value: float) -> str:
    inner = math.sqrt(2 / math.pi) * (-3 - 0.044715 * 27)
    return which(value, {"tanh form": -1.5 * (1 + math.tanh(inner)), "exact": -1.5 * (1 + math.erf(-3 / math.sqrt(2)))})


def torch_l2() -> float:
    weight = torch.tensor([3.0], requires_grad=True)
    weight.grad = torch.zeros(1)
    torch.optim.SGD([weight], lr=1, weight_decay=0.1).step()
    return 3 - weight.item()


def torch_default(optimizer: Callable, name: str) -> float:
    return optimizer([torch.zeros(1, requires_grad=True)]).defaults[name]


def number(tensor: object) -> float:
    return float(np.ravel(keras.ops.convert_to_numpy(tensor))[0])


errors, zeros = np.float32([[1, 2, 3]]), np.zeros((1, 3), np.float32)
squared = {"½ Σ error²": 7, "mean of error²": 14 / 3}
each = math.log(2)
binary = {"sum": 3 * each, "mean": each}
pytorch, optimizers = torch.optim, keras.optimizers
alpha, rho = torch_default(pytorch.RMSprop, "alpha"), optimizers.RMSprop().rho
starts = torch_default(pytorch.Adagrad, "initial_accumulator_value"), optimizers.Adagrad().initial_accumulator_value

table = {
    "Squared error": [
        which(nn.MSELoss()(torch.tensor(errors), torch.tensor(zeros)).item(), squared),
        which(number(keras.losses.MeanSquaredError()(zeros, errors)), squared),
    ],
    "Binary cross-entropy": [
        which(nn.BCEWithLogitsLoss()(torch.tensor(zeros), torch.tensor(zeros)).item(), binary),
        which(number(keras.losses.BinaryCrossentropy(from_logits=True)(zeros, zeros)), binary),
    ],
    "L2": [
        which(torch_l2(), {"½ λ Σ w²": 0.3, "λ Σ w²": 0.6}),
        which(number(keras.regularizers.L2(0.1)(np.float32([3]))), {"½ λ Σ w²": 0.45, "λ Σ w²": 0.9}),
    ],
    "RMSProp": [
        f"ρ {alpha}, " + rule(torch_steps, pytorch.RMSprop, 1 - alpha, 0, torch_default(pytorch.RMSprop, "eps")),
        f"ρ {rho}, " + rule(keras_steps, optimizers.RMSprop, 1 - rho, 0, optimizers.RMSprop().epsilon),
    ],
    "AdaGrad": [
        f"s₀ {starts[0]}, " + rule(torch_steps, pytorch.Adagrad, 1, 0, torch_default(pytorch.Adagrad, "eps")),
        f"s₀ {starts[1]}, "
        + rule(keras_steps, lambda: optimizers.Adagrad(initial_accumulator_value=0), 1, 0, optimizers.Adagrad().epsilon),
    ],
    "Adam": [
        adam(torch_steps, pytorch.Adam, torch_default(pytorch.Adam, "eps")),
        adam(keras_steps, optimizers.Adam, optimizers.Adam().epsilon),
    ],
    "AdamW's weight decay": [str(torch_default(pytorch.AdamW, "weight_decay")), str(optimizers.AdamW().weight_decay)],
    "Momentum: rate scales": [
        momentum(torch_steps, lambda weights: pytorch.SGD(weights, momentum=0.9)),
        momentum(keras_steps, lambda: optimizers.SGD(momentum=0.9)),
    ],
    "GELU": [
        gelu(nn.GELU()(torch.tensor(-3.0)).item()),
        gelu(number(keras.activations.get("gelu")(np.float32([-3])))),
    ],
    "Leaky ReLU's slope": [
        f"{-nn.LeakyReLU()(torch.tensor(-1.0)).item():.3g}",
        f"{-number(keras.activations.get('leaky_relu')(np.float32([-1]))):.3g}",
    ],
}
json.dump(table, sys.stdout)
