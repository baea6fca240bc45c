// Lessons and teachers' links can hide parts of the page. Hiding a control leaves its value in force.

import { signal } from "@preact/signals";
import { isPlayground } from "./store.ts";

/** Each part that can be hidden. Links store these names, so a name never changes. */
export const PARTS = {
  hidden_size: "Hidden size",
  learning_rate: "Learning rate",
  restart: "Restart on change",
  dataset: "Choice of data",
  own_data: "More data",
  classes: "Classes",
  noise: "Noise",
  points: "Number of points",
  train_share: "Training share",
  wrong_labels: "Wrong labels",
  new_data: "New data",
  features: "Inputs",
  layers: "Hidden layers",
  activation: "Activation",
  init: "Starting weights",
  loss: "Loss and output",
  bias: "Bias rule",
  optimizer: "Optimizer",
  batch_size: "Batch size",
  penalties: "L1 and L2",
  dropout: "Dropout",
  stop_epoch: "Stop at epoch",
  play: "Play",
  step: "Step",
  reset: "Reset",
  new_weights: "New weights",
  speed: "Speed",
  timeline: "Timeline",
  show_test: "Test points switch",
  hard_shading: "Hard shading switch",
  test_scores: "Test scores",
  diagnoses: "Diagnoses",
  tab_network: "Network tab",
  tab_worked_step: "Worked step tab",
  tab_inside: "Inside tab",
  tab_sweep: "Sweep tab",
  tab_scores: "Scores tab",
  lessons: "Lessons",
  files: "Open, Save, Export and Share",
} as const;

export type Part = keyof typeof PARTS;

export const hiddenParts = signal<ReadonlySet<Part>>(new Set());

/** A diagnosis would give a Playground worksheet's answers away, so there it waits to be switched on. */
export const wantsDiagnoses = signal(false);
const isSwitchedOff = (part: Part) => part === "diagnoses" && isPlayground.value && !wantsDiagnoses.value;

/** Whether any of `parts` is on show. */
export function shows(...parts: Part[]): boolean {
  return parts.some((part) => !hiddenParts.value.has(part) && !isSwitchedOff(part));
}
