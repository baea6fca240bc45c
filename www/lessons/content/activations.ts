import { layers, RUN_CONTROLS } from "../common.ts";
import type { Page } from "../format.ts";

export const pages: Page[] = [
  {
    scene: { parts: [...RUN_CONTROLS, "activation"], speed: 400, epochs: 1000 },
    intro:
      "A hidden neuron passes its sum through an *activation*. Linear does not change it. Step turns it into 0 or 1. Sigmoid is a smooth step. ReLU turns negative sums into 0.",
    prediction: {
      question: "Which two will fail on the spiral?",
      options: ["Linear and step", "Linear and ReLU", "Step and sigmoid"],
      answer: "Linear and step",
    },
    task: "Run the same network with each, and watch the boundary.",
    trials: [
      { label: "Linear", settings: { hidden: layers(2, 16, "linear") } },
      { label: "Step", settings: { hidden: layers(2, 16, "step") } },
      { label: "Sigmoid", settings: { hidden: layers(2, 16, "sigmoid") } },
      { label: "ReLU", settings: { hidden: layers(2, 16, "relu") } },
    ],
    outcome:
      "Linear cannot bend. Step bends, but it is flat on both sides of its jump, so training cannot tell which way to move the hidden weights. Sigmoid and ReLU have both a bend and a slope, and ReLU learns more in the same time.",
  },
  {
    scene: { settings: { hidden: layers(6, 32, "linear") }, parts: RUN_CONTROLS, epochs: 300 },
    intro: "Perhaps the linear network was just too small?",
    prediction: {
      question: "How will six linear layers compare with no hidden layer at all?",
      options: ["Much better", "About the same", "Much worse"],
      answer: "About the same",
    },
    task: "Run both.",
    trials: [
      { label: "No hidden layer", settings: { hidden: [] } },
      { label: "6 linear layers", settings: {} },
    ],
    columns: ["parameters", "train"],
    outcome:
      "A weighted sum of weighted sums is just another weighted sum. Without a bend between them, any number of layers can do no more than one.",
  },
];
