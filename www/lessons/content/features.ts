import { RUN_CONTROLS } from "../common.ts";
import type { Page, Scene } from "../format.ts";

const noHiddenLayer = (kind: "circle" | "xor"): Scene => ({
  settings: { data: { kind }, hidden: [], loss: "sigmoid_binary_cross_entropy", learning_rate: 0.03 },
  parts: [...RUN_CONTROLS, "features"],
  speed: 100,
  epochs: 300,
});

export const pages: Page[] = [
  {
    scene: noHiddenLayer("circle"),
    intro:
      "One neuron can only draw a line, and no line splits a ring from its middle. But we may give it other inputs, calculated from x and y. These are called *features*.",
    prediction: {
      question: "Which extra inputs will separate the classes?",
      options: ["x² and y²", "xy", "sin x"],
      answer: "x² and y²",
    },
    task: "Press *Play* to see it fail. Then turn on *Inputs* until the training accuracy reaches 99%.",
    hint: "The classes differ in their distance from the center.",
    goal: { atLeast: { train: 0.99 } },
    outcome:
      "{train}, with one neuron. x² + y² is the squared distance from the center, so a weighted sum of these two can draw a circle.",
  },
  {
    scene: noHiddenLayer("xor"),
    intro: "In *XOR*, opposite corners belong together. Again, no line can separate them.",
    prediction: {
      question: "Which extra inputs will work this time?",
      options: ["x² and y²", "xy", "sin x"],
      answer: "xy",
    },
    task: "Press *Play*, and find the input that reaches 99%.",
    hint: "Look at the signs of x and y in each corner.",
    goal: { atLeast: { train: 0.99 } },
    outcome:
      "xy is positive in two opposite corners and negative in the others. The right feature makes a problem easy, but you had to think of it. Hidden layers learn their features by themselves.",
  },
];
