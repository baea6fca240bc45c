// The package's way to train and to ask one large network on several cores.

import { answer_grid, WorkerTuner } from "../pkg/full/spiral_lab.js";
import { DataParallel } from "./data-parallel.js";

/** Working alone, `step` lets other events in this often, among them the helpers' first answers. */
const YIELD_MS = 20;

/**
 * @param {import("./data-parallel.js").StartHelper} startHelper
 * @param {() => number} countCores
 * @returns {typeof import("./types.js").Cores}
 */
export const coresWith = (startHelper, countCores) =>
  class Cores {
    #parallel;
    /** @type {Promise<unknown>} */
    #queue = Promise.resolve();

    /** @param {{ workers?: number }} [options] */
    constructor({ workers, ...others } = {}) {
      for (const name in others) throw new Error(`${name}: unknown option, expected workers`);
      if (workers !== undefined) checkWhole("workers", workers, 1, 64);
      this.#parallel = new DataParallel(startHelper, new WorkerTuner(), { cores: countCores(), workers });
    }

    /** @param {import("./types.js").Trainer} trainer */
    async step(trainer, steps = 1) {
      checkWhole("steps", steps, 0, 2 ** 32 - 1);
      await this.#inTurn(() => this.#train(trainer, steps));
    }

    /** @type {import("./types.js").Cores["predict_grid"]} */
    predict_grid(trainer, width, height, view) {
      return this.#inTurn(async () => {
        const shares = await this.#parallel.grid(
          (workers) => trainer.split_grid(workers, width, height, view),
          answer_grid,
        );
        return shares.length === 0 ? trainer.predict_grid(width, height, view) : joined(shares);
      });
    }

    async close() {
      await this.#queue;
      this.#parallel.close();
    }

    /**
     * @template T
     * @param {() => Promise<T>} work
     */
    #inTurn(work) {
      const done = this.#queue.then(work);
      this.#queue = done.catch(() => {});
      return done;
    }

    /**
     * @param {import("./types.js").Trainer} trainer
     * @param {number} steps
     */
    async #train(trainer, steps) {
      let [left, yieldedAt] = [steps, performance.now()];
      while (left > 0 && this.#parallel.suits(trainer)) {
        const isMade = await this.#parallel.round(trainer);
        if (isMade === undefined) return;
        if (isMade) left--;
        if (performance.now() - yieldedAt < YIELD_MS) continue;
        await yieldToEvents();
        yieldedAt = performance.now();
      }
      trainer.step(left);
    }
  };

/** @param {Uint8Array[]} shares */
function joined(shares) {
  const bytes = new Uint8Array(shares.reduce((sum, share) => sum + share.length, 0));
  let at = 0;
  for (const share of shares) {
    bytes.set(share, at);
    at += share.length;
  }
  return new Float32Array(bytes.buffer);
}

/** Unlike a timer, a message to oneself comes without delay. */
function yieldToEvents() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
  });
}

/**
 * @param {string} name
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function checkWhole(name, value, least, most) {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new Error(`${name}: must be a whole number from ${least} to ${most}, not ${value}`);
}
