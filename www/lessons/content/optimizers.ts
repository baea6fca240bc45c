import { layers, RUN_CONTROLS } from "../common.ts";
import type { Page, Trial } from "../format.ts";

const rate = (learning_rate: number): Trial => ({
  label: `Rate ${learning_rate}`,
  settings: { learning_rate },
});

export const pages: Page[] = [
  {
    scene: { parts: [...RUN_CONTROLS, "learning_rate"], epochs: 500, watchCurves: true },
    intro: "The gradient shows in which direction the loss falls. The *learning rate* says how far to go.",
    prediction: {
      question: "Which rate does best in 500 steps?",
      options: ["0.0001", "0.01", "1"],
      answer: "0.01",
    },
    task: "Run all three, and watch the loss curve.",
    trials: [rate(0.0001), rate(0.01), rate(1)],
    columns: ["loss", "train"],
    outcome:
      "With a rate that is too low, learning is very slow. With one that is too high, each step goes past the minimum, and the result is no better than guessing. To find a good one, try rates that differ by a factor of ten.",
  },
  {
    scene: {
      settings: {
        hidden: layers(1, 64),
        init: { kind: "normal", scale: 0.01 },
        optimizer: { kind: "sgd" },
        learning_rate: 1,
      },
      parts: [...RUN_CONTROLS, "learning_rate", "optimizer"],
      speed: 5000,
      epochs: 10_000,
      watchCurves: true,
    },
    intro:
      "An *optimizer* turns gradients into steps. SGD just follows them. Momentum adds part of the last step to each new one. AdaGrad and RMSProp give each weight its own step size, and Adam does both. These are the runs of the book Neural Networks from Scratch.",
    prediction: {
      question: "Which of these does worst after 10,000 steps?",
      options: ["SGD", "AdaGrad", "Adam"],
      answer: "SGD",
    },
    task: "Run each preset.",
    trials: [
      { label: "SGD", settings: {} },
      { label: "Momentum", settings: { optimizer: { kind: "momentum" }, decay: 1e-3 } },
      { label: "AdaGrad", settings: { optimizer: { kind: "adagrad" }, decay: 1e-4 } },
      {
        label: "RMSProp",
        settings: { optimizer: { kind: "rmsprop", rho: 0.999 }, learning_rate: 0.02, decay: 1e-5 },
      },
      { label: "Adam, 0.02", settings: { optimizer: { kind: "adam" }, learning_rate: 0.02, decay: 1e-5 } },
      { label: "Adam, 0.05", settings: { optimizer: { kind: "adam" }, learning_rate: 0.05, decay: 5e-7 } },
    ],
    columns: ["loss", "train"],
    outcome:
      "Plain SGD does worse than AdaGrad and much worse than Adam, from the same starting weights. Over so many steps, rounding alone shifts the results, so they will not match the book's exactly.",
  },
];
