// The user's own data: a table that is being opened, or a drawing.

import { computed, signal } from "@preact/signals";
import { call, command, engine } from "../engine/client.ts";
import type { Args } from "../engine/protocol.ts";
import { whole } from "../format.ts";
import { change, play, replaceData } from "./actions.ts";
import { type Point, zoomed } from "./display.ts";
import { gestureOf } from "./gesture.ts";
import { complain, notify } from "./notices.ts";
import { known, restartOnChange, settings, setup } from "./store.ts";
import { offered, offerOf } from "./tables.ts";

/** Whether the dialog is open in which one chooses between drawing and a table. */
export const isChoosing = signal(false);

/** The kind of data that the user has just started on, until its controls have taken the focus. */
export const arriving = signal<"drawn" | "table" | null>(null);

/** Opens the preview of a table. The experiment stays as it is until the user starts training. */
export function openTable(source: File | string): void {
  isChoosing.value = false;
  offered.value = offerOf(source);
}

export type Tool = Args<"paint">[0];

/** "look" leaves the picture to the probe, and to panning and scrolling. */
export const tool = signal<Tool | "look">("look");
/** The brush's radius, as a share of the picture's width. */
export const brushSize = signal(0.05);
export const chosenClass = signal(0);
/** Undo can take the chosen class away. */
export const brushClass = computed(() => Math.min(chosenClass.value, setup.value.task.classes - 1));

function startDrawing(): void {
  tool.value = "spray";
  chosenClass.value = 0;
  zoomed.value = null;
  arriving.value = "drawn";
}

export async function drawOnBlank(): Promise<void> {
  const { defaults } = known.value;
  const hadClasses = setup.value.task.classes > 0;
  await change(
    "Blank drawing",
    (next) => {
      replaceData(next, { kind: "drawn", classes: 2 });
      if (hadClasses) return;
      next.loss = null;
      next.output.activation = null;
      next.features = defaults.features;
    },
    { restart: true },
  );
  startDrawing();
  // Whoever asks for less motion presses Play themselves.
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play();
}

export async function drawOnPoints(): Promise<void> {
  const all = setup.value.train_points + setup.value.test_points;
  await call("trace", "Draw on the points");
  startDrawing();
  const { train_points, test_points } = await call("setup");
  const kept = train_points + test_points;
  if (kept < all)
    notify(`The drawing keeps ${whole(kept)} of the ${whole(all)} points. Undo brings all back.`);
}

export async function addClass(): Promise<void> {
  const classes = (settings.value.data.classes ?? setup.value.task.classes) + 1;
  chosenClass.value = classes - 1;
  if (tool.value !== "point") tool.value = "spray";
  await change(`Classes ${classes}`, (next) => Object.assign(next.data, { classes }));
}

export function clearDrawing(): Promise<void> {
  return change("Clear the drawing", (next) => next.data.drawn.points.splice(0), { restart: true });
}

/** Spots that wait for the engine. The pointer can move faster than a large network updates, so they go in batches. */
let waiting: { gesture: number; spots: number[] } | undefined;

/** Touches the drawing. All the touches of one press are one change, and so one Undo. */
export function paint(spots: Point[], radius: number): void {
  const using = tool.value;
  const classIndex = brushClass.value;
  if (using === "look") return;
  const gesture = gestureOf(`${using} ${classIndex}`);
  if (waiting?.gesture === gesture) {
    waiting.spots.push(...spots.flat());
    return;
  }

  const batch = { gesture, spots: spots.flat() };
  const label = using === "erase" ? "Erase points" : `Draw class ${classIndex + 1}`;
  const intent = { label, gesture, restart: restartOnChange.value };
  waiting = batch;
  command(() => {
    if (waiting === batch) waiting = undefined;
    return engine.call("paint", [using, classIndex, radius, new Float32Array(batch.spots), intent]);
  }).catch(complain);
}
