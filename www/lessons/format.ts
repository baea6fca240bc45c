// What a lesson is made of. In any text, *stars* make a phrase bold.

import type { Settings } from "../../pkg/lean/spiral_lab.js";
import type { TabId } from "../state/display.ts";
import type { Part } from "../state/visibility.ts";
import type { Homework } from "../state/worked-step.ts";

/** The lab as a page sets it up, always paused at step 0. */
export interface Scene {
  /** What differs from the defaults. */
  settings?: Settings;
  /** The controls and tabs on show. */
  parts: Part[];
  tab?: TabId;
  /** Steps a second. */
  speed?: number;
  /** Every run stops at this epoch, so that runs can be compared. */
  epochs?: number;
  showTest?: boolean;
  showMistakes?: boolean;
  /** Typed-in numbers for the Worked step tab, which then has the page to itself. */
  homework?: Homework;
  /** Where the Worked step tab opens, such as `sums-1`. */
  stage?: string;
}

export type Measure = "train" | "test" | "loss" | "testLoss" | "step" | "epoch" | "parameters";

/** Everything named must hold at once. */
export interface Goal {
  atLeast?: Partial<Record<Measure, number>>;
  atMost?: Partial<Record<Measure, number>>;
  settings?: Settings;
  /** The Worked step tab shows this stage. */
  stage?: string;
  /** The typed-in network gives these outputs, a row per sample. */
  outputs?: number[][];
  /** The typed-in network's loss is below this. */
  lossBelow?: number;
  /** The single neuron's bias is at least this far from 0. */
  biasBeyond?: number;
}

/** A run to try with one click. Its scores go into a table. */
export interface Trial {
  label: string;
  settings: Settings;
}

/** Read, predict, try, and then hear why. */
export interface Page {
  scene: Scene;
  intro: string;
  prediction?: { question: string; options: string[]; answer: string };
  task: string;
  /** Gives the single neuron a slider for each weight and its bias. */
  knobs?: boolean;
  /** The page is done when all have been run. */
  trials?: Trial[];
  /** The table's columns. By default, the training accuracy. */
  columns?: Measure[];
  goal?: Goal;
  hint?: string;
  /** A measure in braces, such as {train}, is filled in from the moment the goal was reached. */
  outcome: string;
}
