// TensorFlow.js on its wasm backend, through the core API with fused layers, which has less overhead
// than the Layers API. It has no AdamW and runs Adam in its place.

import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import plainWasm from "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm.wasm?url";
import simdWasm from "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url";
import threadedWasm from "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-threaded-simd.wasm?url";
import * as tf from "@tensorflow/tfjs-core";
import "@tensorflow/tfjs-core/dist/register_all_gradients";
import { filterShapes, KERNEL, MOMENTUM, SIDE, weightShapes } from "../lib/workloads.mjs";
import { cycle } from "./data.js";

const silu = (z) => tf.mul(z, tf.sigmoid(z));

const UNFUSED_ACTIVATIONS = {
  sigmoid: tf.sigmoid,
  tanh: tf.tanh,
  leaky_relu: (z) => tf.leakyRelu(z, 0.01),
  elu: tf.elu,
  gelu: (z) => tf.mul(z, tf.sigmoid(tf.mul(z, 1.702))), // the cheapest usual approximation
  silu,
  softplus: tf.softplus,
  sine: tf.sin,
};

const OPTIMIZERS = {
  sgd: (rate) => tf.train.sgd(rate),
  momentum: (rate) => tf.train.momentum(rate, MOMENTUM),
  adagrad: (rate) => tf.train.adagrad(rate),
  rmsprop: (rate) => tf.train.rmsprop(rate),
  adam: (rate) => tf.train.adam(rate),
  adamw: (rate) => tf.train.adam(rate),
};

/**
 * The wasm backend lacks the gradient of a convolution's filters, so as it ships it cannot train one.
 * With stride 1 that gradient is itself a convolution, over the batch.
 */
tf.registerKernel({
  kernelName: tf.Conv2DBackpropFilter,
  backendName: "wasm",
  kernelFunc: ({ inputs: { x, dy } }) =>
    tf.tidy(() => {
      const sums = tf.conv2d(tf.transpose(x, [3, 1, 2, 0]), tf.transpose(dy, [1, 2, 0, 3]), 1, "valid");
      return tf.transpose(sums, [1, 2, 0, 3]);
    }),
});

export async function create(workload, batches) {
  tf.enableProdMode();
  setWasmPaths({
    "tfjs-backend-wasm.wasm": plainWasm,
    "tfjs-backend-wasm-simd.wasm": simdWasm,
    "tfjs-backend-wasm-threaded-simd.wasm": threadedWasm,
  });
  if (!(await tf.setBackend("wasm"))) throw new Error("TensorFlow.js cannot start its wasm backend");

  const layers = weightShapes(workload).map(([inputs, neurons], seed) => ({
    b: tf.variable(tf.randomNormal([inputs, neurons], 0, Math.sqrt(2 / inputs), "float32", seed + 1)),
    bias: tf.variable(tf.zeros([neurons])),
  }));
  const convolutions = filterShapes(workload).map(([channels, filters], seed) => ({
    filter: tf.variable(
      tf.randomNormal(
        [KERNEL, KERNEL, channels, filters],
        0,
        Math.sqrt(2 / channels) / KERNEL,
        "float32",
        seed + 1,
      ),
    ),
    bias: tf.variable(tf.zeros([filters])),
  }));
  const unfused = UNFUSED_ACTIVATIONS[workload.activation];

  function logits(inputs, dropout) {
    let a = inputs;
    if (convolutions.length > 0) {
      const convolve = (x, layer) =>
        tf.maxPool(
          tf.fused.conv2d({ x, ...layer, strides: 1, pad: "valid", activation: "relu" }),
          2,
          2,
          "valid",
        );
      a = tf.reshape(convolutions.reduce(convolve, tf.reshape(a, [-1, SIDE, SIDE, 1])), [a.shape[0], -1]);
    }
    for (const layer of layers.slice(0, -1)) {
      a = tf.fused.matMul({ a, ...layer, activation: unfused ? "linear" : workload.activation });
      if (unfused) a = unfused(a);
      if (dropout > 0) a = tf.dropout(a, dropout);
    }
    return tf.fused.matMul({ a, ...layers.at(-1) });
  }

  const optimizer = OPTIMIZERS[workload.optimizer](workload.rate);
  const nextBatch = cycle(batches.map(({ inputs, targets }) => [tf.tensor2d(inputs), tf.tensor2d(targets)]));

  return {
    train(steps) {
      for (let step = 0; step < steps; step++) {
        const [inputs, targets] = nextBatch();
        optimizer.minimize(() => tf.losses.softmaxCrossEntropy(targets, logits(inputs, workload.dropout)));
      }
    },
    predictor(rows) {
      const inputs = tf.tensor2d(rows);
      return () => {
        // `tidy` searches what it returns for tensors, which is slow for a long array of numbers.
        const outputs = tf.tidy(() => tf.softmax(logits(inputs, 0)));
        const numbers = outputs.dataSync();
        outputs.dispose();
        return numbers;
      };
    },
  };
}
