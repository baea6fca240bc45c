// New data brings settings of its own. Those that an exercise hides keep the teacher's values instead.

import type { Settings } from "../../pkg/lean/spiral_lab.js";
import { isInLesson } from "./lessons.ts";
import { isDense, settings, setup } from "./store.ts";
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
  loss: ["loss", "output", "class_weights"],
};
/** These mean something else for a table or for images. */
const OF_GENERATED_DATA = ["noise", "points", "wrong_labels"] as const;

const isGenerated = ({ data }: Settings) => data?.kind !== "table" && data?.kind !== "images";

/** `hasClasses` is about the new data: a loss for classes cannot be kept for a number, or the reverse. */
export function withHiddenSettings<T extends Settings>(next: T, hasClasses: boolean): T {
  if (isInLesson.value) return next;
  const now = structuredClone(settings.value);
  if (next.data?.kind !== "images") now.hidden = now.hidden.filter(isDense);
  const canKeep = (part: Part) =>
    !shows(part) && (part !== "loss" || hasClasses === setup.value.task.classes > 0);
  const names = (Object.keys(SETTINGS_OF) as Part[])
    .filter(canKeep)
    .flatMap((part) => SETTINGS_OF[part] ?? []);
  const dataNames = [
    ...(isGenerated(now) && isGenerated(next) ? OF_GENERATED_DATA : []),
    "train_share" as const,
  ];
  // One part stands for both shares, and either may be invalid without the other.
  const validation = shows("train_share") ? {} : { validation_share: now.data.validation_share };
  return {
    ...next,
    ...Object.fromEntries(names.map((name) => [name, now[name]])),
    data: {
      ...next.data,
      ...validation,
      ...Object.fromEntries(dataNames.filter(canKeep).map((name) => [name, now.data[name]])),
    },
  };
}
