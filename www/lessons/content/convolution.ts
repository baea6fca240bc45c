import { CONVOLUTION } from "../../image-settings.ts";
import { DIGITS } from "../common.ts";
import type { Page } from "../format.ts";

const WITH_FILTERS = [...CONVOLUTION, { size: 32 }];

export const pages: Page[] = [
  {
    scene: DIGITS,
    intro:
      "Every digit here is in the middle of its image. In a *dense* layer, each weight belongs to one pixel, and the network does not know which pixels are neighbors.",
    prediction: {
      question: "What happens if the digits are moved 3 pixels to the right?",
      options: ["Nothing changes", "A few more mistakes", "About half are wrong"],
      answer: "About half are wrong",
    },
    task: "Press *Play*. When the run stops, move *Shift* to 3 or more.",
    goal: { atLeast: { epoch: 2, shift: 3 } },
    outcome:
      "The test accuracy is {test} in the middle, and {shifted} after a move of 3 pixels. The strokes are the same, but they are now multiplied by other weights.",
  },
  {
    scene: { ...DIGITS, speed: 200 },
    intro:
      "A *convolution* slides one small filter of weights over the whole image, so it finds its stroke in any place. *Pooling* then keeps only the strongest response in each small area.",
    prediction: {
      question: "Compared with the dense network, how many parameters does the convolutional one have?",
      options: ["Fewer", "About as many", "More"],
      answer: "Fewer",
    },
    task: "Try each network. *Shifted* is the test accuracy after a move of 3 pixels.",
    trials: [
      { label: "Dense", settings: {} },
      { label: "Convolution", settings: { hidden: WITH_FILTERS } },
      { label: "And random shifts", settings: { hidden: WITH_FILTERS, data: { shift: 3 } } },
    ],
    columns: ["parameters", "test", "shifted"],
    outcome:
      "Convolution does better with half the parameters, and loses less when a digit moves. Its last layers are still dense, so it also helps to move the training images at random.",
  },
];
