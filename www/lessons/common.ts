// Things that several lessons set out.

import type { Activation, HiddenLayer } from "../../pkg/lean/spiral_lab.js";
import { IMAGE_SETTINGS } from "../image-settings.ts";
import type { Part } from "../state/visibility.ts";
import type { Homework } from "../state/worked-step.ts";
import type { Scene } from "./format.ts";

export const RUN_CONTROLS: Part[] = ["play", "reset", "speed", "tab_network"];

export function layers(count: number, size: number, activation: Activation = "relu"): HiddenLayer[] {
  return Array.from({ length: count }, () => ({ size, activation }));
}

/** Two epochs on the first part of Digits. */
export const DIGITS: Scene = {
  images: { name: "digits", train: 8000, test: 2000 },
  settings: { ...IMAGE_SETTINGS, learning_rate: 0.003 },
  parts: [...RUN_CONTROLS, "test_scores"],
  speed: 100,
  epochs: 2,
};

/** The Worked step tab alone, open at `stage`. */
export function byHand(homework: Homework, stage: string): Scene {
  return { parts: ["tab_worked_step"], tab: "worked-step", homework, stage };
}

/** The first layer of the book Neural Networks from Scratch, by Harrison Kinsley and Daniel Kukieła. */
export const FIRST_LAYER: Homework = {
  inputs: "1 2 3 2.5",
  targets: "",
  layers: [
    {
      weights: " 0.2  0.5  -0.26\n 0.8 -0.91 -0.27\n-0.5  0.26  0.17\n 1   -0.5   0.87",
      biases: "2 3 0.5",
      activation: "linear",
    },
  ],
  row_per_neuron: false,
  loss: "half_squared_error",
  bias: "per_neuron",
  learning_rate: 0.01,
  steps: 0,
};
