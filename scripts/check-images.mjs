// npm run check:images -- MNIST_FOLDER FASHION_MNIST_FOLDER
//
// Trains three well-known networks on the whole of each set, and compares them with published accuracies.
// Each folder holds the four gzipped IDX files under their usual names.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { fail, options } from "./lib/run.mjs";
import { buildWasm } from "./lib/wasm.mjs";

const [digits, clothes] = options({}, true).positionals;
if (!clothes) fail("Name the folders of MNIST and of Fashion-MNIST.");
buildWasm();
const { init, Trainer } = await import("../js/node.js");
await init();

/** @type {(size: number) => import("../js/types.js").HiddenLayer[]} */
const convolution = (size) => [{ kind: "conv", size, kernel: 5 }, { kind: "max_pool" }];

/** @type {{ name: string, folder: string, epochs: number, goal: number, settings: import("../js/types.js").Settings }[]} */
const RUNS = [
  {
    name: "784-30-10 on MNIST, as in Michael Nielsen's book",
    folder: digits,
    epochs: 30,
    goal: 0.945,
    settings: {
      hidden: [{ size: 30, activation: "sigmoid" }],
      output: { activation: "sigmoid" },
      loss: "half_squared_error",
      init: { kind: "normal", scale: 1 },
      optimizer: { kind: "sgd" },
      learning_rate: 3,
      batch_size: 10,
    },
  },
  {
    name: "784-128-128-10 on Fashion-MNIST",
    folder: clothes,
    epochs: 10,
    goal: 0.865,
    settings: { hidden: [{ size: 128 }, { size: 128 }], learning_rate: 0.001, batch_size: 128 },
  },
  {
    name: "lenet on MNIST",
    folder: digits,
    epochs: 5,
    goal: 0.988,
    settings: { hidden: [8, 16].flatMap(convolution), learning_rate: 0.003, decay: 0.0005, batch_size: 32 },
  },
];

/** @type {(folder: string, prefix: string) => import("../js/types.js").LabeledImages} */
function read(folder, prefix) {
  /** @type {(name: string, header: number) => Uint8Array} */
  const body = (name, header) =>
    gunzipSync(readFileSync(join(folder, `${prefix}-${name}-ubyte.gz`))).subarray(header);
  return { pixels: body("images-idx3", 16), labels: body("labels-idx1", 8) };
}

for (const { name, folder, epochs, goal, settings } of RUNS) {
  const train = read(folder, "train");
  const trainer = Trainer.with_images(settings, { shape: [1, 28, 28], train, test: read(folder, "t10k") });
  trainer.step(epochs * Math.ceil(train.labels.length / (settings.batch_size ?? 1)));
  const accuracy = trainer.metrics().test.accuracy ?? 0;
  console.log(
    `${name}: ${(100 * accuracy).toFixed(2)} % after ${epochs} epochs; the goal is ${100 * goal} %`,
  );
  if (accuracy < goal) process.exitCode = 1;
  trainer.free();
}
