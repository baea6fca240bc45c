import { byHand, FIRST_LAYER } from "../common.ts";
import type { Page } from "../format.ts";

export const pages: Page[] = [
  {
    scene: byHand(FIRST_LAYER, "inputs"),
    intro:
      "A *layer* is several neurons that read the same inputs, each with weights and a bias of its own. Here the inputs are 1, 2, 3 and 2.5. The first of three neurons has the weights 0.2, 0.8, −0.5 and 1, and the bias 2.",
    prediction: {
      question: "Calculate it: what is the first neuron's sum?",
      options: ["2.8", "4.8", "7.8"],
      answer: "4.8",
    },
    task: "Press *Next* to see the weighted sums.",
    goal: { stage: "sums-1" },
    outcome:
      "The layer gives 4.8, 1.21 and 2.385. Each column of the weight matrix is one neuron: click a column to see its sum written out.",
  },
  {
    scene: byHand(FIRST_LAYER, "numbers"),
    intro: "These are the same numbers, ready to edit. The second neuron has the bias 3 and gives 1.21.",
    prediction: {
      question: "How many outputs change when you change that bias?",
      options: ["One", "Two", "All three"],
      answer: "One",
    },
    task: "Change the second of the *Layer 1 biases* so that the second output is exactly 0.",
    hint: "The output has to fall by 1.21, so the bias does too.",
    goal: { outputs: [[4.8, 0, 2.385]] },
    outcome:
      "The others still give 4.8 and 2.385. The neurons of a layer share their inputs and nothing else.",
  },
];
