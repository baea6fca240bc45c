// What JavaScript adds to the engine: its own kinds of argument, good and bad.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { init, merge_gradients, Network, TableReader, Trainer } from "spiral-lab";
import { near, root } from "./support.mjs";

await init();
const refuses = (call, message) => assert.throws(call, { name: "Error", message });

test("bad settings name their field and leave the trainer as it was", () => {
  const trainer = new Trainer();
  trainer.step(3);
  const before = trainer.save();
  const circular = {};
  circular.data = circular;
  for (const [settings, message] of [
    [{ learningRate: 1 }, /unknown field `learningRate`/],
    [{ data: { nosie: 1 } }, /^data.*unknown field `nosie`/],
    [{ learning_rate: NaN }, /^learning_rate: must be a number from 0.00001 to 10/],
    [{ learning_rate: "0.1" }, /^learning_rate: must be a number from/],
    [{ data: { noise: Infinity } }, /^data.noise: must be a number from 0 to 1/],
    [{ batch_size: NaN }, /^batch_size: must be a whole number from 1/],
    [{ seed: -1 }, /^seed: must be a whole number from 0 to 4294967295/],
    [{ hidden: [{ size: 8 }, { size: 2.5 }] }, /^hidden\[1\].size: must be a whole number from 1 to 512/],
    [{ hidden: [8, 8] }, /^hidden\[0\]: .*an object/],
    [{ optimizer: "adam" }, /^optimizer: .*an object/],
    [{ optimizer: { kind: "adamax" } }, /^optimizer.kind: .*`adamw`/],
    [{ shuffle: 1 }, /^shuffle: /],
    [{ seed: 1n }, /^settings: /],
    ["spiral", /^settings: /],
    [circular, /^settings: /],
  ]) {
    refuses(() => new Trainer(settings), message);
    refuses(() => trainer.configure(settings), message);
  }
  for (const steps of [-1, 1.5, NaN, "2", 2 ** 40])
    refuses(() => trainer.step(steps), /^steps: must be a whole/);
  refuses(() => trainer.predict_grid(0, 4), /^width: /);
  refuses(() => trainer.predict_grid(4), /^height: /);
  refuses(() => trainer.predict_grid(4, 4, { x_min: 1, x_max: 0, y_min: 0, y_max: 1 }), /^view: /);
  refuses(() => trainer.predict([1, 2, 3]), /^inputs: .*2 finite numbers/);
  for (const bytes of [undefined, "text"]) refuses(() => Trainer.load(bytes), /^bytes: /);
  refuses(() => Trainer.load(before.slice(0, 100)), /cut short/);
  assert.deepEqual(trainer.save(), before);
});

test("bad samples and layers name their field and leave the network as it was", () => {
  const network = new Network({ inputs: 2, layers: [{ size: 2, activation: "softmax" }] });
  const before = network.matrices();
  for (const inputs of [
    [1],
    [],
    [[]],
    [[1, 2], [3]],
    [1, NaN],
    [1, null],
    [1, 1e39],
    [1, [2]],
    "12",
    3,
    undefined,
  ]) {
    refuses(() => network.predict(inputs), /^inputs/);
    refuses(() => network.train(inputs, [1, 0]), /^inputs/);
  }
  for (const targets of [[1], [1, 1], [2, -1], Array(2).fill([1, 0])])
    refuses(() => network.train([1, 2], targets), /^targets/);
  refuses(() => network.train([1, 2], [1, 0], { learning_rate: -1 }), /^learning_rate: must be/);
  refuses(() => network.train([1, 2], [1, 0], { rate: 1 }), /unknown field `rate`/);
  refuses(() => network.apply({ samples: 1, layers: [] }), /^gradients: /);
  refuses(() => merge_gradients([]), /^gradients: /);
  assert.deepEqual(network.matrices(), before);

  for (const [spec, message] of [
    [{}, /^layers/],
    [{ layers: [{ size: 2 }] }, /^inputs: /],
    [{ layers: [{ weights: [[1, 2]] }, { weights: [[1]] }] }, /^layers\[1\].weights: must be 2 × 1/],
    [{ layers: [{ weights: [[1, 2]], biases: [1] }] }, /^layers\[0\].biases: must be 2 numbers/],
    [{ layers: [{ weights: [[NaN]] }] }, /^layers\[0\].weights\[0\]\[0\]: /],
    [{ layers: [{ weights: [[1]] }], loss: "softmax_cross_entropy" }, /^loss: /],
  ]) {
    refuses(() => new Network(spec), message);
  }
});

test("a batch names the place of a bad number, and takes any kind of list", () => {
  const network = new Network({ layers: [{ weights: [[1], [10]] }] });
  for (const bad of [NaN, Infinity, null, undefined, "3", [3]])
    refuses(() => network.predict([Float32Array.of(1, 2), [3, bad]]), /^inputs\[1\]\[1\]: .*a finite number/);
  for (const row of ["12", 12, null, { length: 2 }])
    refuses(() => network.predict([[1, 2], row]), /^inputs\[1\]: /);
  refuses(() => network.predict([[1, 1e30]]), /, not 1e30$/);
  assert.deepEqual(network.predict([[1, 2], Float32Array.of(3, 4), Int8Array.of(5, -6)]), [
    [21],
    [43],
    [-55],
  ]);
});

test("configure changes what it is given and nothing else", () => {
  const trainer = new Trainer({
    data: { kind: "moons" },
    optimizer: { kind: "sgd" },
    learning_rate: 0.3,
    batch_size: 5,
  });
  const expected = trainer.settings();
  trainer.configure({
    data: { noise: 0.5 },
    optimizer: { momentum: 0.5 },
    learning_rate: undefined,
    batch_size: null,
  });
  expected.data.noise = 0.5;
  expected.optimizer.momentum = 0.5;
  expected.batch_size = null;
  assert.deepEqual(trainer.settings(), expected);
});

test("the grid holds the predictions at the cell centers, top row first", () => {
  const trainer = new Trainer();
  const centers = [3.5, 2.5].flatMap((y) => [0.5, 1.5, 2.5].map((x) => Float32Array.of(x, y)));
  const grid = trainer.predict_grid(3, 2, { x_min: 0, x_max: 3, y_min: 2, y_max: 4 });
  near([...grid], trainer.predict(centers), 1e-6);
  assert.deepEqual(trainer.predict_grid(5, 4), trainer.predict_grid(5, 4, trainer.extent()));
});

test("a saved trainer goes on bit for bit", () => {
  const trainer = new Trainer({ batch_size: 70, dropout: 0.1 });
  trainer.step(7);
  const copies = [Trainer.load(trainer.save()), Trainer.load(trainer.save().buffer)];
  trainer.step(20);
  for (const copy of copies) {
    for (let step = 0; step < 20; step++) copy.step();
    assert.deepEqual(copy.save(), trainer.save());
  }
});

test("a file of format 1 from the native build opens", () => {
  const trainer = Trainer.load(readFileSync(`${root}/tests/fixtures/saved/format-1.safetensors`));
  trainer.step(20);
  assert.deepEqual([trainer.metrics().step, trainer.metrics().epoch], [28, 9]);
});

test("training in batches is one update for each batch, in order", () => {
  const spec = { inputs: 1, layers: [{ size: 3, activation: "tanh" }, { size: 1 }] };
  const [whole, byHand] = [new Network(spec), new Network(spec)];
  const inputs = [[0.1], [0.5], [-0.3], [0.9], [-1]];
  whole.train(inputs, inputs, { batch_size: 2, epochs: 2, optimizer: { kind: "adam" } });
  for (const start of [0, 2, 4, 0, 2, 4]) {
    const batch = inputs.slice(start, start + 2);
    byHand.train(batch, batch, { optimizer: { kind: "adam" } });
  }
  assert.deepEqual(whole.matrices(), byHand.matrices());
  assert.deepEqual(new Network({ layers: whole.layers() }).predict(inputs), whole.predict(inputs));
});

test("a trainer learns a table, and answers in the table's own units", () => {
  const rows = Array.from({ length: 60 }, (_, k) => `${1000 + 10 * k},${500 - 3 * k}`);
  const reader = new TableReader(["size,price", ...rows].join("\n"));
  const trainer = Trainer.with_table({ hidden: [] }, reader.examples(reader.guess(1), "Prices"));
  trainer.step(2000);
  near(trainer.predict([1205]), [438.5], 0.5);
  const sizes = trainer
    .data()
    .train.inputs.flat()
    .sort((a, b) => a - b);
  const median = (sizes[(sizes.length - 1) >> 1] + sizes[sizes.length >> 1]) / 2;
  assert.deepEqual(trainer.predict([NaN]), trainer.predict([median]));
  refuses(() => new Trainer().predict([NaN, 0]), /finite/);
  assert.throws(() => reader.examples(reader.guess(), 5), /name: .*string/);
});

test("only plain objects count as settings", () => {
  for (const odd of [Promise.resolve({}), new Map([["seed", 1]]), new Set(), /x/]) {
    assert.throws(() => new Trainer(odd), /^Error: settings: must be plain/);
    assert.throws(() => new Trainer().configure({ data: odd }), /^Error: settings: must be plain/);
    assert.throws(() => new Network(odd), /^Error: network: must be plain/);
  }
  assert.equal(new Trainer(Object.assign(Object.create(null), { seed: 4 })).settings().seed, 4);
});
