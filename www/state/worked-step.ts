// Where the reader is in the Worked step tab. It outlasts the tab, and lessons can set it.

import { signal } from "@preact/signals";
import type { Homework } from "../../pkg/full/spiral_lab.js";
import type { WorkedStep } from "../../pkg/lean/spiral_lab.js";
import type { Point } from "./display.ts";

export type { Homework, WorkedStep };

/** Whether the numbers are the run's or typed in. */
export const source = signal<"run" | "homework">("run");
/** Such as `inputs` or `sums-2`. A stage that the network lacks means the first. */
export const stageId = signal("");
/** The training point or typed-in sample, counted from 0. `null` lets the engine choose. */
export const point = signal<number | null>(null);
/** The row and column of the chosen weight in each layer, in turn. The engine fills in the rest. */
export const picks = signal<number[]>([]);
/** The layer whose chosen weight the last stages follow. `null` is the output layer. */
export const followedLayer = signal<number | null>(null);
export const nudgeSize = signal(0.01);
/** `null` is the example that the tab starts with. */
export const homework = signal<Homework | null>(null);

/** The typed-in numbers worked through, or what is wrong with them. */
export const solution = signal<WorkedStep | Error | undefined>(undefined);
/** Where the point being worked through lies on the big picture. */
export const pointOnShow = signal<Point | null>(null);
