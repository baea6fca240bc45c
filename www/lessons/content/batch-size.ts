import { RUN_CONTROLS } from "../common.ts";
import type { Page, Scene, Trial } from "../format.ts";

const TRIALS: Trial[] = [
  { label: "All 300 points", settings: { batch_size: null } },
  { label: "10 points", settings: { batch_size: 10 } },
  { label: "1 point", settings: { batch_size: 1 } },
];

const withRate = (learning_rate: number): Scene => ({
  settings: { optimizer: { kind: "sgd" }, learning_rate },
  parts: [...RUN_CONTROLS, "batch_size"],
  speed: 20_000,
  epochs: 200,
});

export const pages: Page[] = [
  {
    scene: withRate(0.03),
    intro:
      "A step can average the gradients of all the points, of a *mini-batch*, or use just one. An *epoch* is one pass through all the points, so each run here sees the same data equally often.",
    prediction: {
      question: "Which learns the most in 200 epochs?",
      options: TRIALS.map(({ label }) => label),
      answer: "1 point",
    },
    task: "Run all three.",
    trials: TRIALS,
    columns: ["step", "train"],
    outcome:
      "Smaller batches make more steps out of the same data. One point gives only a rough estimate of the gradient, but many rough steps work better than a few exact ones.",
  },
  {
    scene: withRate(0.2),
    intro: "Now the learning rate is 0.2 instead of 0.03, so every step is much longer.",
    prediction: {
      question: "Which learns the most now?",
      options: TRIALS.map(({ label }) => label),
      answer: "10 points",
    },
    task: "Run all three again.",
    trials: TRIALS,
    columns: ["step", "train"],
    outcome:
      "Long steps that depend on a single point damage the network. A mini-batch removes much of the noise by averaging, and still makes many steps, which is why it is the usual choice.",
  },
];
