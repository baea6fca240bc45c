// Each peer makes a model with `train(steps)`, and `predictor(rows)`, which returns a function that
// computes those rows' class probabilities.

import * as convnetjs from "./convnetjs.js";
import { batches } from "./data.js";
import * as jax from "./jax.js";
import * as tfjs from "./tfjs.js";

const PEERS = { ConvNetJS: convnetjs, "TF.js wasm": tfjs, "jax-js wasm": jax };

/** `{ name, model, checkLearning }` for each peer. */
export async function createPeers(workload) {
  const data = batches(workload);
  const peers = [];
  for (const [name, { create }] of Object.entries(PEERS)) {
    const model = await create(workload, data);
    const predict = model.predictor(data[0].inputs);
    const before = await predict();

    /** A peer that skipped its work, or ran on NaN, would give a meaningless time. */
    async function checkLearning() {
      const after = await predict();
      if (!after.every(Number.isFinite) || after.every((value, i) => value === before[i])) {
        throw new Error(`${name} did not train on ${JSON.stringify(workload)}`);
      }
    }
    peers.push({ name, model, checkLearning });
  }
  return peers;
}
