// What the Scores tab shows, and the threshold. Nothing here reaches the run.

import { computed, signal } from "@preact/signals";
import type { SplitName } from "../../pkg/lean/spiral_lab.js";
import { ready, setup } from "./store.ts";
import { hiddenParts, shows } from "./visibility.ts";

export const SPLITS: Record<SplitName, { label: string; about: string }> = {
  train: { label: "Training", about: "The points that the network learns from." },
  validation: {
    label: "Validation",
    about: "Points that it does not learn from. They choose settings and when to stop.",
  },
  test: { label: "Test", about: "Points that it has never seen. They show how well it does on new data." },
};

export type ScoresView = "errors" | "columns" | "fit";
export const scoresView = signal<ScoresView>("errors");

/** With two classes, the probability that the rarer one needs, if the user has moved it from 50%. */
export const threshold = signal<number | null>(null);

/** The splits that have points and may be shown. */
export const shownSplits = computed(() =>
  (["train", "validation", "test"] as const).filter(
    (split: SplitName) => setup.value[`${split}_points`] > 0 && (split !== "test" || shows("test_scores")),
  ),
);

/** The tab appears with data that needs it. An exercise on plain points keeps the tabs that it chose. */
export const hasScoresTab = computed(() => {
  const { settings, validation_points, task } = setup.value;
  const isNeeded =
    ["table", "images"].includes(settings.data.kind) ||
    validation_points > 0 ||
    settings.class_weights !== "equal" ||
    (task.classes === 2 && hiddenParts.value.size === 0);
  return isNeeded && shows("tab_scores");
});

/** Auto-fit sets the penalty and the last step, so an exercise that fixes either has none. */
export const mayFit = computed(
  () =>
    hasScoresTab.value &&
    setup.value.settings.data.kind !== "images" &&
    shows("penalties") &&
    shows("stop_epoch"),
);

// A threshold means nothing for other classes, and must not stay in force without its slider.
computed(
  () =>
    ready.value && JSON.stringify([setup.value.schema.name, setup.value.schema.target, hasScoresTab.value]),
).subscribe(() => {
  threshold.value = null;
});
