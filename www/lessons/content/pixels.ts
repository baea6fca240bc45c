import { DIGITS } from "../common.ts";
import type { Page } from "../format.ts";

export const pages: Page[] = [
  {
    scene: { ...DIGITS, settings: { ...DIGITS.settings, hidden: [] } },
    intro:
      "An image is a list of numbers. Each of these digits has 28 × 28 = 784 *pixels*, from 0 for black to 1 for white, and each pixel is one input. This network has no hidden layer: ten neurons, one for each digit, add up the pixels with their own weights.",
    prediction: {
      question: "Guessing gets about 10% right. How many test images will this network get right?",
      options: ["About 30%", "About 60%", "More than 80%"],
      answer: "More than 80%",
    },
    task: "Press *Play*, and watch the red images. Then draw a digit on the pad.",
    goal: { atLeast: { epoch: 2 } },
    outcome:
      "It reads {test} of the test images correctly, with {parameters} weights and biases. It is the same kind of network that learned the points, with 784 inputs in place of 2.",
  },
  {
    scene: { ...DIGITS, speed: 200 },
    intro:
      "Now the network has a hidden layer, and far more weights than images to learn from. Each run below makes about the same number of steps.",
    prediction: {
      question: "With only 30 training images, what will the training accuracy be?",
      options: ["Near 10%", "Near 60%", "100%"],
      answer: "100%",
    },
    task: "Try each number of images, and compare the two columns.",
    trials: [
      { label: "30 images", settings: { data: { points: 30 } }, epochs: 500 },
      { label: "320 images", settings: { data: { points: 320 } }, epochs: 50 },
      { label: "8,000 images", settings: { data: { points: 8000 } } },
    ],
    columns: ["train", "test"],
    outcome:
      "A few images are easy to memorize, but they do not show all the ways to write a digit. More images raise the test accuracy.",
  },
];
