// Where the reader is in the Worked step tab. It outlasts the tab, and lessons can set it.
// Only views that load on demand import this, which keeps it out of the first load.

import { effect, signal } from "@preact/signals";
import type { Homework } from "../../pkg/full/spiral_lab.js";
import type { WorkedStep } from "../../pkg/lean/spiral_lab.js";
import { MAZUR } from "../lessons/mazur.ts";
import { recall, remember } from "../storage/session.ts";
import { isInLesson } from "./lessons.ts";

export type { Homework, WorkedStep };

const FIRST_VISIT = { source: "run", stage: "", homework: MAZUR };
const kept = recall("worked step", FIRST_VISIT) ?? FIRST_VISIT;

/** Whether the numbers are the run's or typed in. */
export const source = signal<"run" | "homework">(kept.source === "homework" ? "homework" : "run");
/** Such as `inputs` or `sums-2`. A stage that the network lacks means the first. */
export const stageId = signal(kept.stage);
/** The training point or typed-in sample, counted from 0. `null` lets the engine choose. */
export const point = signal<number | null>(null);
/** The row and column of the chosen weight in each layer, in turn. The engine fills in the rest. */
export const picks = signal<number[]>([]);
/** The layer whose chosen weight the last stages follow. `null` is the output layer. */
export const followedLayer = signal<number | null>(null);
export const nudgeSize = signal(0.01);
/** The form as typed, whether or not it makes sense yet. */
export const homework = signal(kept.homework);

/** Layers taken out of the form, the latest last, for Undo to put back. */
export const removedLayers = signal<Homework["layers"]>([]);

/** The typed-in numbers worked through, or what is wrong with them. */
export const solution = signal<WorkedStep | Error | undefined>(undefined);

// A lesson's numbers are kept with the lesson, and leave the user's own alone.
effect(() => {
  if (isInLesson.value) return;
  remember("worked step", { source: source.value, stage: stageId.value, homework: homework.value });
});
