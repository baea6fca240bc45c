// The networks that images start with, on the page and in lessons.

import type { HiddenLayer, Settings } from "../pkg/lean/spiral_lab.js";

export const IMAGE_SETTINGS = {
  data: { kind: "images" },
  hidden: [{ size: 32 }],
  learning_rate: 0.001,
  batch_size: 32,
} satisfies Settings;

/** The first half of a small LeNet. */
export const CONVOLUTION: HiddenLayer[] = [
  { kind: "conv", size: 8, kernel: 5 },
  { kind: "max_pool", kernel: 2 },
  { kind: "conv", size: 16, kernel: 5 },
  { kind: "max_pool", kernel: 2 },
];
