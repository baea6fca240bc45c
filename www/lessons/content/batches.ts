import { byHand, FIRST_LAYER } from "../common.ts";
import type { Page } from "../format.ts";

const BATCH = { ...FIRST_LAYER, inputs: " 1    2    3    2.5\n 2    5   -1    2\n-1.5  2.7  3.3 -0.8" };
const [FIRST] = BATCH.layers;
const BY_NEURON = {
  ...FIRST,
  weights: " 0.2   0.8  -0.5   1\n 0.5  -0.91  0.26 -0.5\n-0.26 -0.27  0.17  0.87",
};
const SECOND = {
  ...FIRST,
  weights: " 0.1  -0.5  -0.44\n-0.14  0.12  0.73\n 0.5  -0.33 -0.13",
  biases: "-1 2 -0.5",
};

export const pages: Page[] = [
  {
    scene: byHand(BATCH, "inputs"),
    intro:
      "A *batch* is several samples stacked as the rows of a matrix. Here 3 samples of 4 inputs go through the last lesson's layer of 3 neurons, all in one matrix product.",
    prediction: {
      question: "What shape will the sums have?",
      options: ["3 × 4", "3 × 3", "4 × 3"],
      answer: "3 × 3",
    },
    task: "Press *Next* to see the weighted sums.",
    goal: { stage: "sums-1" },
    outcome:
      "A row for each sample, a column for each neuron. The first row is still 4.8, 1.21 and 2.385: samples in a batch do not affect one another.",
  },
  {
    scene: byHand({ ...BATCH, layers: [BY_NEURON] }, "numbers"),
    intro:
      "Books often list weights with a row for each neuron, as here. But a product pairs each *row* of inputs with a *column* of weights, and rows of 4 cannot pair with columns of 3.",
    prediction: {
      question: "What makes the shapes fit?",
      options: ["Adding a row of zeros", "Swapping rows with columns", "Dropping an input"],
      answer: "Swapping rows with columns",
    },
    task: "Turn on *Transpose the weights*.",
    goal: {
      outputs: [
        [4.8, 1.21, 2.385],
        [8.9, -1.81, 0.2],
        [1.41, 1.051, 0.026],
      ],
    },
    outcome:
      "The *transpose* turns 3 × 4 into 4 × 3, and the outputs are back, from 4.8 to 0.026. The inner sizes of a product must match: (3 × 4) · (4 × 3).",
  },
  {
    scene: byHand({ ...BATCH, layers: [FIRST, SECOND] }, "sums-1"),
    intro:
      "A second layer of 3 neurons now follows. It never sees the original inputs, only what the first layer gives.",
    prediction: {
      question: "How many weights does each of its neurons need?",
      options: ["3", "4", "12"],
      answer: "3",
    },
    task: "Press *Next* until you reach the weighted sums of the output layer.",
    goal: { stage: "sums-2" },
    outcome:
      "One for each neuron before it. The first sample comes out as 0.5031, −1.04185 and −2.03875. A deep network is this step, repeated.",
  },
];
