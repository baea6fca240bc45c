import type { Homework } from "../state/worked-step.ts";

/** The numbers of Matt Mazur's step-by-step backpropagation example. */
export const MAZUR: Homework = {
  inputs: "0.05 0.1",
  targets: "0.01 0.99",
  layers: [
    { weights: "0.15 0.25\n0.2 0.3", biases: "0.35 0.35", activation: "sigmoid" },
    { weights: "0.4 0.5\n0.45 0.55", biases: "0.6 0.6", activation: "sigmoid" },
  ],
  row_per_neuron: false,
  loss: "half_squared_error",
  bias: "per_neuron",
  learning_rate: 0.5,
  steps: 0,
};
