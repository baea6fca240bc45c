// jax-js on its wasm device. The whole step, optimizer included, is one jit-compiled function.

import { blockUntilReady, defaultDevice, grad, init, jit, nn, numpy as np, random, tree } from "@jax-js/jax";
import { MOMENTUM, weightShapes } from "../lib/workloads.mjs";
import { cycle } from "./data.js";

const ACTIVATIONS = { ...nn, linear: nn.identity, tanh: np.tanh, leaky_relu: nn.leakyRelu, sine: np.sin };

// jax-js consumes an array that is passed anywhere; `.ref` keeps it for one more use.
const blend = (average, value, keep) => average.mul(keep).add(value.mul(1 - keep));
const scaled = (step, squares) => step.div(np.sqrt(squares).add(1e-7));

function adam(g, [m0, v0], t) {
  const m = blend(m0, g.ref, 0.9);
  const v = blend(v0, np.square(g), 0.999);
  const correction = (keep) => np.subtract(1, np.exp(t.ref.mul(Math.log(keep))));
  return [scaled(m.ref.div(correction(0.9)), v.ref.div(correction(0.999))), [m, v]];
}

/** How many moments each keeps, and its rule: (gradient, moments, step) → [direction, moments]. */
const OPTIMIZERS = {
  sgd: [0, (g) => [g, []]],
  momentum: [
    1,
    (g, [velocity]) => {
      const next = velocity.mul(MOMENTUM).add(g);
      return [next.ref, [next]];
    },
  ],
  adagrad: [
    1,
    (g, [squares]) => {
      const next = squares.add(np.square(g.ref));
      return [scaled(g, next.ref), [next]];
    },
  ],
  rmsprop: [
    1,
    (g, [squares]) => {
      const next = blend(squares, np.square(g.ref), 0.9);
      return [scaled(g, next.ref), [next]];
    },
  ],
  adam: [2, adam],
  adamw: [2, adam],
};

export async function create(workload, batches) {
  await init("wasm");
  defaultDevice("wasm");
  const { dropout, rate } = workload;
  const activate = ACTIVATIONS[workload.activation];
  const [momentCount, rule] = OPTIMIZERS[workload.optimizer];

  /** `parameters` is each layer's weights, then its biases. */
  function logits(parameters, inputs, masks = []) {
    let a = inputs;
    for (let i = 0; i < parameters.length; i += 2) {
      a = np.matmul(a, parameters[i]).add(parameters[i + 1]);
      if (i + 2 < parameters.length) a = activate(a);
      if (masks[i / 2]) a = a.mul(masks[i / 2]);
    }
    return a;
  }
  const loss = (parameters, inputs, targets, masks) =>
    nn
      .logSoftmax(logits(parameters, inputs, masks))
      .mul(targets)
      .sum()
      .mul(-1 / workload.batch);

  function drawMasks(key) {
    if (dropout === 0) return [key, []];
    const [next, ...keys] = random.split(key, workload.hidden.length + 1);
    const mask = (size, layer) => random.bernoulli(keys[layer], 1 - dropout, [workload.batch, size]);
    return [
      next,
      workload.hidden.map((size, layer) =>
        mask(size, layer)
          .astype(np.float32)
          .div(1 - dropout),
      ),
    ];
  }

  const step = jit((state, inputs, targets) => {
    const [key, masks] = drawMasks(state.key);
    const gradients = grad(loss)(tree.ref(state.parameters), inputs, targets, masks);
    const t = state.t.add(1);
    const updates = gradients.map((gradient, i) => rule(gradient, state.moments[i], t));
    const parameters = updates.map(([direction], i) => state.parameters[i].sub(direction.mul(rate)));
    return { parameters, moments: updates.map(([, moments]) => moments), t, key };
  });
  const predict = jit((parameters, inputs) => nn.softmax(logits(parameters, inputs)));

  const parameters = weightShapes(workload).flatMap(([inputs, neurons], seed) => [
    random.normal(random.key(seed), [inputs, neurons]).mul(Math.sqrt(2 / inputs)),
    np.zeros([neurons]),
  ]);
  const moments = parameters.map(({ shape }) => Array.from({ length: momentCount }, () => np.zeros(shape)));
  let state = { parameters, moments, t: np.zeros([]), key: random.key(99) };
  const nextBatch = cycle(batches.map(({ inputs, targets }) => [np.array(inputs), np.array(targets)]));

  return {
    async train(steps) {
      for (let i = 0; i < steps; i++) {
        const [inputs, targets] = nextBatch();
        state = step(state, inputs.ref, targets.ref);
      }
      // Work is queued, and runs only when its result is needed.
      await blockUntilReady(state);
    },
    predictor(rows) {
      const inputs = np.array(rows);
      return () => predict(tree.ref(state.parameters), inputs.ref).data();
    },
  };
}
