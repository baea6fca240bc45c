import { DIGITS } from "../common.ts";
import type { Page } from "../format.ts";

export const pages: Page[] = [
  {
    scene: {
      ...DIGITS,
      settings: { ...DIGITS.settings, hidden: [], init: { kind: "zeros" } },
      tab: "network",
    },
    intro:
      "A neuron has one weight for each pixel, so its weights can be drawn as an image. Ink on a *positive* weight raises its sum, and ink on a *negative* weight lowers it. Here, each digit has one neuron, and all weights start at 0.",
    prediction: {
      question: "After training, what will the weights in the middle of the neuron for 0 be?",
      options: ["Positive", "Near 0", "Negative"],
      answer: "Negative",
    },
    task: "Press *Play*, and watch the images of the weights.",
    goal: { atLeast: { epoch: 2 } },
    outcome:
      "The neuron for 0 looks for a ring of ink with no ink in the middle. The neuron for 1 looks for ink in the middle. Each neuron has learned where its digit differs from the others.",
  },
  {
    scene: { ...DIGITS, settings: { ...DIGITS.settings, hidden: [{ size: 16 }] }, tab: "network" },
    intro:
      "One image of weights cannot fit every way to write a 7. With a hidden layer, 16 neurons read the pixels, and the ten outputs read those neurons.",
    prediction: {
      question: "What will the weights of the hidden neurons look like?",
      options: ["One whole digit each", "Patches and parts of strokes", "All the same"],
      answer: "Patches and parts of strokes",
    },
    task: "Press *Play*. Then choose an image, and press *Why?* to see which pixels count for its answer.",
    goal: { atLeast: { epoch: 2 } },
    outcome:
      "No hidden neuron belongs to one digit. Each looks for ink in a few places, and the outputs combine them to reach {test} on the test images.",
  },
];
