import { layers, RUN_CONTROLS } from "../common.ts";
import type { Page, Trial } from "../format.ts";

const SMALL: Trial = { label: "0.1 × randn", settings: { init: { kind: "normal", scale: 0.1 } } };
const HE: Trial = { label: "He", settings: { init: { kind: "he" } } };
const PACE = { speed: 400, epochs: 1000 };

export const pages: Page[] = [
  {
    scene: { parts: [...RUN_CONTROLS, "init"], ...PACE },
    intro:
      "Training improves weights, but they have to start somewhere. Many tutorials use *0.1 × randn*: small random numbers from a normal distribution. Zero looks simpler.",
    prediction: {
      question: "What happens if every weight starts at 0?",
      options: ["It learns just as well", "It learns, but slowly", "It never learns"],
      answer: "It never learns",
    },
    task: "Run both.",
    trials: [{ label: "Zeros", settings: { init: { kind: "zeros" } } }, SMALL],
    outcome:
      "With zeros, nothing gets through in either direction, so no weight has a gradient. An accuracy of one in three is the same as guessing. Random numbers let signals through, and let each neuron learn something different.",
  },
  {
    scene: {
      settings: {
        hidden: layers(5, 16),
        optimizer: { kind: "momentum" },
        learning_rate: 0.05,
        // Without it, a run now and then ends in the middle of a spike.
        decay: 0.003,
        ...SMALL.settings,
      },
      parts: [...RUN_CONTROLS, "init"],
      ...PACE,
    },
    intro:
      "Now there are five hidden layers. The *He* rule also draws random weights, but sizes them by how many inputs a neuron has.",
    prediction: {
      question: "Will 0.1 × randn still work?",
      options: ["Yes", "No, the signal fades", "No, the signal explodes"],
      answer: "No, the signal fades",
    },
    task: "Run both.",
    trials: [SMALL, HE],
    outcome:
      "Weights this small shrink the signal at every layer, until almost nothing reaches the outputs. The He rule keeps its size about the same.",
  },
  {
    scene: {
      settings: { init: { kind: "normal", scale: 0.1, bias: -1 } },
      parts: [...RUN_CONTROLS, "init", "activation"],
      ...PACE,
    },
    intro:
      "This network is *dead*. Its biases start at −1, so every hidden sum is negative and every ReLU gives 0, for every point.",
    prediction: {
      question: "Will it start to learn if it trains long enough?",
      options: ["Yes", "No"],
      answer: "No",
    },
    task: "Press *Play* and see. Then change one setting so that it reaches 60%.",
    hint: "Choose an activation such as ELU, which has a slope below 0 too. Or, under More, set the starting bias to 0.",
    goal: { atLeast: { train: 0.6 } },
    outcome:
      "Now it learns. A ReLU that is off has a slope of 0, so no gradient reaches its weights and nothing can turn it back on.",
  },
];
