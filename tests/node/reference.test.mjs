// The WebAssembly build against numbers from NumPy, JAX, Optax, TensorFlow Playground and the native build.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { init, merge_gradients, Network, Trainer } from "spiral-lab";
import { near, root } from "./support.mjs";

await init();
const [nnfs, backprop, autodiff] = ["nnfs", "backprop", "autodiff"].map((name) =>
  JSON.parse(readFileSync(`${root}/tests/fixtures/reference/${name}.json`, "utf8")),
);
const parameters = (layers) => layers.map(({ weights, biases }) => [weights, biases]);
const scaled = (tolerance) => (expected) => tolerance * (1 + Math.abs(expected));
const book = ({ seed, sizes, weight_scale }) => ({
  seed,
  hidden: [{ size: sizes[1] }],
  init: { kind: "normal", scale: weight_scale },
});

test("forward examples", () => {
  for (const { inputs, layers } of nnfs.forward.cases) {
    const network = new Network({ layers: layers.map(({ weights, biases }) => ({ weights, biases })) });
    near(network.predict(inputs[0]), layers.at(-1).outputs[0], 1e-5);
    network.predict(inputs);
    near(
      network.trace().map((layer) => layer.activated),
      layers.map((layer) => layer.outputs),
      1e-5,
    );
  }
});

test("NumPy's random numbers, seen as weights", () => {
  for (const { seed, uniform, randn, randn_1000th } of nnfs.rng.cases) {
    const draw = (kind) =>
      new Network({ seed, inputs: 1, layers: [{ size: 1000 }], init: { kind, scale: 1 } }).matrices()[0][0];
    near(
      draw("uniform").slice(0, 4),
      uniform.map((u) => 2 * u - 1),
      1e-7,
    );
    near([draw("normal").slice(0, 8), draw("normal")[999]], [randn, randn_1000th], 3e-7);
  }
});

test("spirals", () => {
  for (const { seed, points_per_class: points, classes, X, y, next_randn } of nnfs.spiral.cases) {
    const trainer = new Trainer({ seed, data: { points, classes }, init: { kind: "normal", scale: 1 } });
    const { inputs, targets } = trainer.data().train;
    near([inputs, targets, trainer.layers()[0].weights[0][0]], [X, y, next_randn], 1e-5);
  }
});

test("initial weights and losses", () => {
  for (const example of nnfs.initial_loss) {
    const trainer = new Trainer(book(example));
    const { loss, accuracy } = trainer.metrics().train;
    near(parameters(trainer.layers()), parameters(example.layers), 1e-7);
    near(trainer.predict(trainer.data().train.inputs.slice(0, 5)), example.first_5_outputs, 1e-6);
    near([loss, accuracy], [example.loss, example.accuracy], example.tolerance);
  }
  near(parameters(new Trainer(book(nnfs.runs[0])).layers()), parameters(nnfs.initial_layers_2_64_3), 1e-7);
});

for (const run of nnfs.runs.filter((run) => run.l2_layer1 === 0)) {
  test(`the book's run: ${run.name}`, () => {
    const { lr, decay, eps, ...optimizer } = run.optimiser;
    const trainer = new Trainer({
      ...book(run),
      learning_rate: lr,
      decay,
      optimizer: { ...optimizer, epsilon: eps },
    });
    const step = () => trainer.metrics().step;
    const accuracy = () => trainer.metrics().train.accuracy;
    const inBand = (value, { band }) =>
      assert.ok(value >= band[0] && value <= band[1], `${value}, not ${band}`);
    for (const point of run.losses) {
      trainer.step(point.updates - step());
      const tolerance = point.loss_unclipped_tolerance ?? point.tolerance;
      near(trainer.metrics().train.loss, point.loss_unclipped ?? point.loss, tolerance, `step ${step()}`);
    }
    if (run.first_update_at_90_percent) {
      while (accuracy() < 0.9 && step() < 9000) trainer.step();
      inBand(step(), run.first_update_at_90_percent);
    }
    trainer.step(9900 - step());
    const last = Array.from({ length: 100 }, () => {
      trainer.step();
      return accuracy();
    });
    inBand(last.at(-1), run.final_accuracy);
    inBand(Math.max(...last), run.best_accuracy_last_100);
  });
}

for (const { name, inputs, targets, forward, ...example } of backprop.cases) {
  test(`worked backpropagation: ${name}`, () => {
    const layersOf = (named) =>
      ["hidden", "output"].map((layer) => ({
        weights: named[`${layer}_weights`],
        biases: named[`${layer}_biases`],
      }));
    const build = (bias) =>
      new Network({
        layers: layersOf(example.parameters).map((layer) => ({ ...layer, activation: "sigmoid", bias })),
      });
    const network = build("per_neuron");
    near(network.error(inputs, targets), forward.target_minus_output, 1e-6);
    near(
      network.trace().map(({ sums, activated }) => [sums, activated]),
      [forward.hidden_sums, forward.hidden_activated, forward.output_sums, forward.outputs],
      1e-6,
    );
    near(network.loss(inputs, targets), forward.total_error, 1e-6);

    // One sample's bias gradients are its deltas.
    const singles = inputs.map((sample, index) => network.gradients(sample, targets[index]));
    const deltas = [0, 1].map((layer) => singles.map((single) => single.layers[layer].biases));
    near(deltas, [example.deltas.hidden, example.deltas.output], 1e-6);
    for (const gradients of [network.gradients(inputs, targets), merge_gradients(singles)]) {
      assert.equal(gradients.samples, inputs.length);
      near(parameters(gradients.layers), parameters(layersOf(example.gradients)), 1e-6);
    }

    const options = { learning_rate: example.learning_rate };
    for (const [rule, after] of Object.entries(example.after_one_step)) {
      const [trained, applied] = [build(rule), build(rule)];
      trained.train(inputs, targets, options);
      applied.apply(merge_gradients(singles), options);
      for (const stepped of [trained, applied]) {
        near(stepped.matrices(), parameters(layersOf(after.parameters)), 1e-6, rule);
        near(
          [stepped.predict(inputs), stepped.loss(inputs, targets)],
          [after.outputs, after.total_error],
          1e-6,
        );
      }
    }
  });
}

test("JAX's outputs and gradients", () => {
  for (const { name, layers, loss_function, inputs, targets, tolerance, ...expected } of autodiff.cases) {
    const network = new Network({ layers, loss: loss_function });
    near(
      [network.predict(inputs), network.trace().at(-1).sums, network.loss(inputs, targets)],
      [expected.outputs, expected.logits, expected.loss],
      scaled(tolerance),
      name,
    );
    const gradients = parameters(network.gradients(inputs, targets).layers);
    near(gradients, parameters(expected.gradients), scaled(tolerance), name);
  }
});

test("Optax's trajectories", () => {
  const { layers, inputs, targets } = autodiff.optimisers.network;
  for (const [name, optimizer] of Object.entries({
    sgd: { kind: "sgd" },
    sgd_momentum: { kind: "sgd", momentum: 0.9 },
    rmsprop_eps_outside: { kind: "rmsprop" },
    adam: { kind: "adam", epsilon: 1e-8 },
    "adam_eps_1e-7": { kind: "adam" },
    adamw_weights_only: { kind: "adamw", epsilon: 1e-8, weight_decay: 0.1 },
  })) {
    const run = autodiff.optimisers.trajectories.find((run) => run.name === name);
    const network = new Network({ layers });
    for (const step of run.steps) {
      network.train(inputs, targets, { optimizer, learning_rate: run.hyperparameters.lr });
      const got = [network.matrices(), network.loss(inputs, targets)];
      near(got, [parameters(step.layers), step.loss], scaled(run.tolerance), name);
    }
  }
});

test("the losses that TensorFlow Playground shows at the start", () => {
  const { train, test } = new Trainer({
    data: { kind: "two_spirals", playground_seed: "0.69305" },
    hidden: [4, 2].map((size) => ({ size, activation: "tanh" })),
    output: { activation: "tanh" },
    loss: "half_squared_error",
    init: { kind: "uniform", scale: 0.5, bias: 0.1 },
  }).metrics();
  near([train.loss, test.loss], [0.5140388043300682, 0.5201079442341557], 1e-6);
});

test("the native build agrees after 100 steps", () => {
  const hidden = (...names) => names.map((activation) => ({ size: 9, activation }));
  for (const settings of [
    { hidden: hidden("tanh", "gelu"), batch_size: 70, dropout: 0.2, l2: 0.001 },
    {
      hidden: hidden("silu", "sine"),
      data: { kind: "hills" },
      optimizer: { kind: "momentum" },
      batch_size: 32,
    },
    {
      hidden: hidden("softplus", "elu"),
      data: { kind: "moons", wrong_labels: 0.1 },
      loss: "sigmoid_binary_cross_entropy",
    },
    {
      data: { kind: "checkerboard" },
      features: ["x", "xy", "sin_y"],
      optimizer: { kind: "sgd" },
      weights_seed: 3,
    },
  ]) {
    const command = ["run", "--quiet", "--example", "spiral", "--", JSON.stringify(settings)];
    const native = JSON.parse(execFileSync("cargo", command, { cwd: root, encoding: "utf8" }).split("\n")[0]);
    const trainer = new Trainer(settings);
    trainer.step(100);
    const numbers = ({ step, epoch, train, test, penalty }) => [step, epoch, train.loss, test.loss, penalty];
    near(numbers(trainer.metrics()), numbers(native), 1e-5, JSON.stringify(settings));
  }
});

// Short links hold settings and a step in place of weights, so these bits must never change.
test("seeded runs give the bits of version 0.2.0", () => {
  const { runs } = JSON.parse(readFileSync(`${root}/tests/fixtures/reference/release-0.2.0.json`, "utf8"));
  for (const { settings, sha256 } of runs) {
    const trainer = new Trainer(settings);
    trainer.step(60);
    const results = JSON.stringify([
      trainer.layers(),
      trainer.metrics().test,
      [...trainer.predict_grid(9, 7)],
    ]);
    assert.equal(createHash("sha256").update(results).digest("hex"), sha256, JSON.stringify(settings));
  }
});
