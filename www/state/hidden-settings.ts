// New data brings settings of its own. Those that an exercise hides keep the teacher's values instead.

import type { Settings } from "../../pkg/lean/spiral_lab.js";
import { isInLesson } from "./lessons.ts";
import { settings, setup } from "./store.ts";
import { type Part, shows } from "./visibility.ts";

const SETTINGS_OF: Partial<Record<Part, (keyof Settings)[]>> = {
  hidden_size: ["hidden"],
  layers: ["hidden"],
  activation: ["hidden"],
  learning_rate: ["learning_rate"],
  init: ["init"],
  bias: ["bias"],
  optimizer: ["optimizer", "decay"],
  batch_size: ["batch_size", "shuffle"],
  penalties: ["l1", "l2"],
  dropout: ["dropout"],
  new_weights: ["weights_seed"],
  loss: ["loss", "output"],
};
const DATA_SETTINGS = ["train_share", "noise", "points", "wrong_labels"] as const;

/** `hasClasses` is about the new data: a loss for classes cannot be kept for a number, or the reverse. */
export function withHiddenSettings<T extends Settings>(next: T, hasClasses: boolean): T {
  if (isInLesson.value) return next;
  const now = settings.value;
  const canKeep = (part: Part) =>
    !shows(part) && (part !== "loss" || hasClasses === setup.value.task.classes > 0);
  const names = (Object.keys(SETTINGS_OF) as Part[])
    .filter(canKeep)
    .flatMap((part) => SETTINGS_OF[part] ?? []);
  const dataNames = DATA_SETTINGS.filter(
    (name) => !shows(name) && (name === "train_share" || next.data?.kind !== "table"),
  );
  return {
    ...next,
    ...Object.fromEntries(names.map((name) => [name, now[name]])),
    data: { ...next.data, ...Object.fromEntries(dataNames.map((name) => [name, now.data[name]])) },
  };
}
