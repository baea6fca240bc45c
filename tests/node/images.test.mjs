// Convolution and images through the JavaScript API.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Cores, init, merge_gradients, Network, Trainer } from "spiral-lab";
import { near, root } from "./support.mjs";

await init();
const { cases, tolerance } = JSON.parse(
  readFileSync(`${root}/tests/fixtures/reference/convolution.json`, "utf8"),
);

const depthOf = (list) => (Array.isArray(list) ? 1 + depthOf(list[0]) : 0);

test("outputs and gradients match JAX", () => {
  for (const { name, input_shape, layers, inputs, targets, ...expected } of cases) {
    const network = new Network({ input_shape, layers });
    near(network.predict(inputs), expected.outputs, tolerance, name);
    near(network.loss(inputs, targets), expected.loss, tolerance, name);
    near(network.input_gradients(inputs, targets), expected.input_gradients, tolerance, name);
    const each = inputs.map((input, sample) => network.gradients(input, targets[sample]));
    for (const gradients of [network.gradients(inputs, targets), merge_gradients(each)]) {
      for (const [index, wanted] of expected.gradients.entries()) {
        const got = gradients.layers[index];
        assert.deepEqual([got === null, depthOf(got?.weights)], [wanted === null, depthOf(wanted?.weights)]);
        if (wanted) near([got.weights, got.biases], [wanted.weights, wanted.biases], tolerance, name);
      }
    }
  }
});

test("layers come back in the form that the constructor takes, and updates agree", () => {
  for (const { input_shape, layers, inputs, targets } of cases) {
    const network = new Network({ input_shape, layers });
    const copy = new Network({ input_shape, layers: network.layers() });
    network.train(inputs, targets);
    copy.apply(copy.gradients(inputs, targets));
    near(copy.predict(inputs), network.predict(inputs), 1e-5);
    assert.ok(network.loss(inputs, targets) !== new Network({ input_shape, layers }).loss(inputs, targets));
  }
});

test("a batch may be one Float32Array", () => {
  const { input_shape, layers, inputs, outputs } = cases.find(({ inputs }) => inputs.length > 2);
  const network = new Network({ input_shape, layers });
  const flat = network.predict(Float32Array.from(inputs.flat()));
  assert.ok(flat instanceof Float32Array);
  near([...flat], outputs, tolerance);
  assert.throws(
    () => network.predict(Float32Array.from([...inputs.flat(), 1])),
    /^Error: inputs: each sample must have/,
  );
});

/** The top half of an image is bright in class 0, and the bottom half in class 1. */
function halves(count) {
  const pixel = (_, at) =>
    (at % 784 < 392 === (Math.floor(at / 784) % 2 === 0) ? 150 : 0) + ((at * 7919) % 100);
  return {
    pixels: Uint8Array.from({ length: count * 784 }, pixel),
    labels: Buffer.from(Array.from({ length: count }, (_, k) => k % 2)),
  };
}
const images = { shape: [1, 28, 28], train: halves(96), test: halves(10) };
const settings = {
  hidden: [{ kind: "conv", size: 8, kernel: 5 }, { kind: "max_pool", kernel: 2 }, { size: 32 }],
  batch_size: 32,
  data: { shift: 2 },
};

test("a trainer learns images, with the same bits on several cores and after saving", async () => {
  const [alone, split] = [0, 1].map(() => Trainer.with_images(settings, images));
  alone.step(20);
  assert.equal(alone.metrics().test.accuracy, 1);
  assert.ok(
    alone.predict([...images.test.pixels.subarray(784, 2 * 784)].map((pixel) => pixel / 255))[1] > 0.5,
  );

  const cores = new Cores({ workers: 2 });
  await cores.step(split, 12);
  await cores.close();
  const loaded = Trainer.load(split.save());
  loaded.step(8);
  assert.deepEqual(loaded.save(), alone.save());
});

test("bad images are refused by name", () => {
  const refuses = (changes, message) =>
    assert.throws(() => Trainer.with_images(settings, { ...images, ...changes }), message);
  refuses({ train: { ...images.train, pixels: [1, 2] } }, /^Error: train.pixels: must be a Uint8Array/);
  refuses({ train: { ...images.train, labels: [0, -1] } }, /^Error: train.labels\[1\]/);
  refuses({ shape: [28, 28] }, /^Error: shape/);
  refuses({ shape: [1, 4, 196] }, /hidden\[0\]: a 5 × 5 kernel does not fit its 4 × 196 input/);
  assert.throws(() => Trainer.with_images(settings, images).predict_grid(2, 2), /images have no plane/);
});
