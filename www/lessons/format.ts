// What a lesson is made of. In any text, *stars* make a phrase bold.

import type { Question } from "../../pkg/full/spiral_lab.js";
import type { ImagesNeeded, Settings } from "../../pkg/lean/spiral_lab.js";
import type { TabId } from "../state/display.ts";
import type { Part } from "../state/visibility.ts";
import type { Homework } from "../state/worked-step.ts";

/** The lab as a page sets it up, always paused at step 0. */
export interface Scene {
  /** What differs from the defaults. */
  settings?: Settings;
  /** Built-in images to train on. */
  images?: ImagesNeeded;
  /** The key of a built-in table to train on. */
  table?: string;
  /** The controls and tabs on show. */
  parts: Part[];
  tab?: TabId;
  /** Opens the sliders of the first layer's first neuron in the Network tab. */
  openNeuron?: boolean;
  /** Steps a second. */
  speed?: number;
  /** Every run stops at this epoch, so that runs can be compared. */
  epochs?: number;
  showMistakes?: boolean;
  /** The task is to watch the curves, so a small screen keeps them in view while a run lasts. */
  watchCurves?: boolean;
  /** Typed-in numbers for the Worked step tab, which then has the page to itself. */
  homework?: Homework;
  /** Where the Worked step tab opens, such as `sums-1`. */
  stage?: string;
}

/**
 * `bias` is how far the first neuron's bias is from 0. `pointLoss` is that of the followed point.
 * `shift` is how far the Shift slider is from 0, and `shifted` the test accuracy after a move of 3 pixels.
 * `precision` and `recall` are those of the rarer of two classes, on the validation points.
 */
export type Measure =
  | "train"
  | "validation"
  | "test"
  | "precision"
  | "recall"
  | "loss"
  | "step"
  | "epoch"
  | "parameters"
  | "bias"
  | "pointLoss"
  | "shift"
  | "shifted";

/** Everything named must hold at once. */
export interface Goal {
  atLeast?: Partial<Record<Measure, number>>;
  atMost?: Partial<Record<Measure, number>>;
  /** The Worked step tab shows this stage. */
  stage?: string;
  /** The typed-in network gives these outputs, a row per sample. */
  outputs?: number[][];
}

/** A run to try with one click. Its scores go into a table. */
export interface Trial {
  label: string;
  settings: Settings;
  /** Overrides the scene's. */
  epochs?: number;
}

/** What the player shows. A part of a teacher's exercise, `ExercisePart` in Rust, is one too. */
export interface PageContent {
  intro: string;
  prediction?: { question: string; options: string[]; answer: string };
  task?: string;
  goal?: Goal;
  hint?: string;
  /** Answered for handing in, so the page does not know the right answers. */
  questions?: Question[];
}

/** Read, predict, try, and then hear why. */
export interface Page extends PageContent {
  scene: Scene;
  task: string;
  /** The page is done when all have been run. */
  trials?: Trial[];
  /** The table's columns. By default, the training accuracy. */
  columns?: Measure[];
  /** A measure in braces, such as {train}, is filled in. {step} is the step that reached the goal. */
  outcome: string;
}
