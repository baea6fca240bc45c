// How things are shown. Nothing here reaches the run.

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Plane, Subject, View } from "../../pkg/lean/spiral_lab.js";
import { coordinate } from "../format.ts";
import { isPlayground, known, rangeOf, ready, setup } from "./store.ts";

export type Point = [x: number, y: number];
export type TabId = "network" | "worked-step" | "inside" | "sweep" | "scores";

/** Whether a media query matches, for the life of the page. */
export function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

export const dark = media("(prefers-color-scheme: dark)");
const palettes = computed(() =>
  isPlayground.value ? known.value.playground_palettes : known.value.palettes,
);
export const palette = computed(() => palettes.value[Number(dark.value)]);
export const lightPalette = computed(() => palettes.value[0]);

export const pixelRatio = signal(devicePixelRatio);
// Zooming the page, or moving it to another screen, changes the ratio.
effect(() => {
  const update = () => {
    pixelRatio.value = devicePixelRatio;
  };
  matchMedia(`(resolution: ${pixelRatio.value}dppx)`).addEventListener("change", update, { once: true });
});

export const tab = signal<TabId>("network");
export const showTest = signal(false);
export const showMistakes = signal(false);
export const hardShading = signal(false);
export const logScale = signal(false);

/** What the big picture shows: the prediction, or a neuron that is being pointed at. */
export const subject = signal<Subject>("prediction");
/** The value that gets the full color, while the picture shows a neuron. */
export const neuronScale = signal(1);
/** The spot on the big picture that is being pointed at, in the data's units. */
export const probe = signal<Point | null>(null);
/** The spot last probed, which stays while the pointer travels from the picture to a slider. */
export const lastProbe = signal<Point | null>(null);
probe.subscribe((spot) => {
  if (spot) lastProbe.value = spot;
});
/** A slice through a table, if the user has chosen one. */
export const slice = signal<Plane | null>(null);
/** Until then, the two columns that matter most, once they are known. */
export const tellingAxes = signal<{ x: number; y: number } | null>(null);
/** The rectangle on show, if the user has zoomed or panned. */
export const zoomed = signal<View | null>(null);

/** Where one value of a text column is 0, another must be 1: the one that is held, or else the first. */
function opposite(axis: number | null, { x, y, held }: Plane): number | null {
  let start = 0;
  for (const { categories } of axis === null ? [] : setup.value.schema.sources) {
    const columns = Array.from({ length: Math.max(1, categories.length) }, (_, index) => start + index);
    start += columns.length;
    if (!columns.includes(axis ?? -1)) continue;
    const others = columns.filter((column) => column !== x && column !== y);
    return others.length < columns.length - 1
      ? null
      : (others.find((it) => held[it] === 1) ?? others[0] ?? null);
  }
  return null;
}

export const plane = computed<Required<Plane>>(() => {
  const { columns, plane: first } = setup.value;
  const axes = tellingAxes.value;
  const usual = axes && Math.max(axes.x, axes.y) < columns.length ? { ...first, ...axes } : first;
  const chosen = slice.value?.held.length === columns.length ? slice.value : usual;
  return { ...chosen, opposites: [opposite(chosen.x, chosen), opposite(chosen.y, chosen)] };
});

/** One input and a number to predict: the network is drawn as a curve. */
export const isCurve = computed(() => plane.value.y === null && setup.value.task.classes === 0);

/** Many more points would be a blur, and slow to draw. But whoever draws them must see every one. */
export const mostDots = computed(() =>
  setup.value.settings.data.kind === "drawn" ? rangeOf("data.drawn.points").max : 2000,
);

/** The data's extent, with a margin. */
export const homeView = computed<View>(() => {
  const { limits, target_limits } = setup.value;
  const widen = ([low, high]: [number, number], share: number) => [
    low - share * (high - low),
    high + share * (high - low),
  ];
  // On the axis of a text value, every dot lies at one of the two ends.
  const margin = (axis: number) => (plane.value.opposites[axis] === null ? 0.04 : 0.3);
  const [x_min, x_max] = widen(limits[plane.value.x] ?? target_limits, margin(0));
  const [y_min, y_max] =
    plane.value.y === null
      ? widen(target_limits, isCurve.value ? 0.08 : 0.5)
      : widen(limits[plane.value.y], margin(1));
  return { x_min, x_max, y_min, y_max };
});
export const view = computed(() => zoomed.value ?? homeView.value);

/** What to add to a spot's coordinates for the true values. It is 0, but for columns such as Unix times. */
export const axisOrigins = computed<Point>(() => {
  const [{ origins, target_origin }, { x, y }] = [setup.value, plane.value];
  return [origins[x], y === null ? target_origin : origins[y]];
});

/** A value for each of the data's columns at a spot of the picture. */
export function rowAt([x, y]: Point): number[] {
  const { held, x: across, y: up, opposites } = plane.value;
  const moved = [across, up, ...opposites];
  return held.map((value, column) => [x, y, 1 - x, 1 - y][moved.indexOf(column)] ?? value);
}

/** The name and the value of each of a spot's coordinates, as text. */
export function coordinatesOf([x, y]: Point): [name: string, value: string][] {
  const { columns } = setup.value;
  const { x_min, x_max, y_min, y_max } = view.value;
  const origins = axisOrigins.value;
  const across: [string, string] = [columns[plane.value.x], coordinate(x, x_max - x_min, 4, origins[0])];
  return plane.value.y === null
    ? [across]
    : [across, [columns[plane.value.y], coordinate(y, y_max - y_min, 4, origins[1])]];
}

/** A value of a number target. Its digits follow the target's range, however far that lies from 0. */
export function targetText(value: number, digits?: number): string {
  const [low, high] = setup.value.target_limits;
  return coordinate(value, high - low, digits, setup.value.target_origin);
}

/** What the two ends of a number target's color scale stand for. */
export const targetEnds = computed(() => {
  const [low, high] = setup.value.target_limits.map((end) => targetText(end, 3));
  return { low, high };
});

/** On a phone, the controls that bring new data are far below the picture. */
export function revealPicture(): void {
  document.querySelector(".boundary")?.scrollIntoView({ block: "nearest" });
}

// A slice, a zoom or a spot means nothing for other data.
const dataName = computed(
  () => ready.value && JSON.stringify([setup.value.schema.name, setup.value.columns, setup.value.origins]),
);
dataName.subscribe(() => {
  slice.value = null;
  tellingAxes.value = null;
  zoomed.value = null;
  probe.value = null;
  lastProbe.value = null;
});
