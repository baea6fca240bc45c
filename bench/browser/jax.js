// jax-js on its wasm device. The whole step, optimizer included, is one jit-compiled function.

import {
  blockUntilReady,
  defaultDevice,
  grad,
  init,
  jit,
  lax,
  nn,
  numpy as np,
  random,
  tree,
} from "@jax-js/jax";
import { filterShapes, KERNEL, MOMENTUM, SIDE, weightShapes } from "../lib/workloads.mjs";
import { cycle } from "./data.js";

/** Steps that wait in its queue make each later one slower to add. */
const LONGEST_QUEUE = 16;

const ACTIVATIONS = { ...nn, linear: nn.identity, tanh: np.tanh, leaky_relu: nn.leakyRelu, sine: np.sin };

// jax-js consumes an array that is passed anywhere; `.ref` keeps it for one more use.
const blend = (average, value, keep) => average.mul(keep).add(value.mul(1 - keep));
const scaled = (step, squares) => step.div(np.sqrt(squares).add(1e-7));

/** Adam's bias correction is folded into the rate, outside the compiled function. */
function adam(g, [m0, v0]) {
  const m = blend(m0, g.ref, 0.9);
  const v = blend(v0, np.square(g), 0.999);
  return [scaled(m.ref, v.ref), [m, v]];
}

/** How many moments each keeps, and its rule: (gradient, moments) → [direction, moments]. */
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

  const first = 2 * workload.filters.length;

  /** `parameters` is each layer's weights, then its biases. */
  function logits(parameters, inputs, masks = []) {
    let a = first > 0 ? inputs.reshape([-1, 1, SIDE, SIDE]) : inputs;
    for (let i = 0; i < first; i += 2) {
      a = lax.conv(a, parameters[i], [1, 1], "VALID").add(parameters[i + 1]);
      a = activate(lax.reduceWindow(a, np.max, [2, 2], [2, 2]));
      if (i + 2 === first) a = a.reshape([a.shape[0], -1]);
    }
    for (let i = first; i < parameters.length; i += 2) {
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

  const step = jit((state, inputs, targets, corrected) => {
    const [key, masks] = drawMasks(state.key);
    const gradients = grad(loss)(tree.ref(state.parameters), inputs, targets, masks);
    const updates = gradients.map((gradient, i) => rule(gradient, state.moments[i]));
    const parameters = updates.map(([direction], i) =>
      state.parameters[i].sub(direction.mul(corrected?.ref ?? rate)),
    );
    return { parameters, moments: updates.map(([, moments]) => moments), key };
  });
  const predict = jit((parameters, inputs) => nn.softmax(logits(parameters, inputs)));

  const convolutions = filterShapes(workload).flatMap(([channels, filters], seed) => [
    random
      .normal(random.key(seed), [filters, channels, KERNEL, KERNEL])
      .mul(Math.sqrt(2 / channels) / KERNEL),
    np.zeros([filters, 1, 1]),
  ]);
  const dense = weightShapes(workload).flatMap(([inputs, neurons], seed) => [
    random.normal(random.key(seed), [inputs, neurons]).mul(Math.sqrt(2 / inputs)),
    np.zeros([neurons]),
  ]);
  const parameters = [...convolutions, ...dense];
  const moments = parameters.map(({ shape }) => Array.from({ length: momentCount }, () => np.zeros(shape)));
  let state = { parameters, moments, key: random.key(99) };
  const nextBatch = cycle(batches.map(({ inputs, targets }) => [np.array(inputs), np.array(targets)]));
  let t = 0;

  return {
    async train(steps) {
      for (let i = 0; i < steps; i++) {
        const [inputs, targets] = nextBatch();
        t++;
        const corrected =
          rule === adam ? [np.array((rate * Math.sqrt(1 - 0.999 ** t)) / (1 - 0.9 ** t))] : [];
        state = step(state, inputs.ref, targets.ref, ...corrected);
        if (t % LONGEST_QUEUE === 0) await blockUntilReady(state);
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
