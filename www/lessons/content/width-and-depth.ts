import { layers, RUN_CONTROLS } from "../common.ts";
import type { Page, Scene, Trial } from "../format.ts";

const shape = (depth: number, width: number): Trial => ({
  label: `${depth} ${depth === 1 ? "layer" : "layers"} of ${width}`,
  settings: { hidden: layers(depth, width) },
});

const SCENE: Scene = {
  // With this seed, every shape below scores about what it does on a typical one.
  settings: { hidden: layers(1, 4), weights_seed: 102 },
  parts: [...RUN_CONTROLS, "hidden_size", "layers"],
  speed: 400,
  epochs: 1000,
};

export const pages: Page[] = [
  {
    scene: SCENE,
    intro:
      "Each ReLU neuron of the first layer folds the plane along one straight crease. A layer's *width* is how many neurons it has.",
    prediction: { question: "Can 4 neurons follow the spiral?", options: ["Yes", "No"], answer: "No" },
    task: "Run all three, and look at the corners in the boundary.",
    trials: [shape(1, 4), shape(1, 16), shape(1, 64)],
    columns: ["parameters", "train"],
    outcome:
      "More neurons give more creases, and a boundary that follows the arms more closely. They also need more *parameters*: weights and biases.",
  },
  {
    scene: SCENE,
    intro:
      "A network's *depth* is how many layers it has. These three have nearly the same number of parameters.",
    prediction: {
      question: "Which arrangement does better?",
      options: ["One wide layer", "Several narrow layers"],
      answer: "Several narrow layers",
    },
    task: "Run all three.",
    trials: [shape(1, 53), shape(2, 15), shape(3, 11)],
    columns: ["parameters", "train"],
    outcome:
      "A later layer folds a plane that is already folded, so one of its creases can bend the boundary in many places.",
  },
  {
    scene: SCENE,
    intro: "Now design a network yourself.",
    task: "Set *Hidden size* and *Hidden layers*, and press *Play*. Reach 90% with at most 250 parameters.",
    hint: "Try 3 layers of 8.",
    goal: { atLeast: { train: 0.9 }, atMost: { parameters: 250 } },
    outcome: "{train} with only {parameters} parameters. Can you do it with fewer?",
  },
];
