import { RUN_CONTROLS } from "../common.ts";
import type { Page, Scene } from "../format.ts";

/** Each seed starts the line somewhere else. */
const oneNeuron = (weights_seed: number): Scene => ({
  settings: {
    data: { kind: "gauss" },
    hidden: [],
    loss: "sigmoid_binary_cross_entropy",
    optimizer: { kind: "sgd" },
    learning_rate: 0.02,
    weights_seed,
  },
  parts: ["tab_network", "reset"],
  openNeuron: true,
});

export const pages: Page[] = [
  {
    scene: oneNeuron(5),
    intro:
      "This network is a single neuron. It multiplies x by one *weight* and y by another, and adds a *bias*. Where that sum is positive it picks one class; where it is negative, the other. The line is where the sum is 0.",
    prediction: {
      question: "What will changing the bias do to the line?",
      options: ["Turn it", "Slide it", "Bend it"],
      answer: "Slide it",
    },
    task: "In the Network tab, drag *Bias* to 2 or more, or to −2 or less.",
    goal: { atLeast: { bias: 2 } },
    outcome: "The bias adds the same amount everywhere, so the line slides without turning.",
  },
  {
    scene: oneNeuron(5),
    intro:
      "The two weights set the line's direction, and which side is which. Right now nearly every point is on the wrong side.",
    prediction: {
      question: "If both weights and the bias change sign, what happens?",
      options: ["The two sides swap", "The line turns by 90°", "Nothing"],
      answer: "The two sides swap",
    },
    task: "Drag the two *weights* until the training accuracy is at least 99%.",
    hint: "The neuron says “yes” to the cloud at the upper right when both weights are positive.",
    goal: { atLeast: { train: 0.99 } },
    outcome:
      "That is {train}, and you trained it by hand. Changing every sign keeps the line where it is and swaps its sides; changing one weight turns it.",
  },
  {
    scene: { ...oneNeuron(5), parts: RUN_CONTROLS, speed: 10 },
    intro:
      "Training does what you just did: it moves each number a little in the direction that makes the answers less wrong, again and again.",
    task: "Press *Play*, and watch the weights move by themselves.",
    goal: { atLeast: { train: 0.99, step: 1 } },
    outcome:
      "It took about {step} small steps. A large network learns in just this way, only with more numbers.",
  },
];
