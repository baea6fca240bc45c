// The connections: their curves, the numbers on them, and which one lies under the pointer.

import type { Palette } from "../../../pkg/lean/spiral_lab.js";
import { fixed } from "../../format.ts";
import type { Point } from "../../state/display.ts";
import { inputTiles, type Place } from "../../state/network.ts";
import { corner, type Layout } from "./layout.ts";
import { isOff } from "./names.ts";

/** More wires than this between two columns would be a blur. */
export const MOST_WIRES = 48;
const LABEL = { width: 36, height: 14 };

export interface Wire extends Required<Place> {
  start: Point;
  end: Point;
  weight: number;
  /** From 0 to 1, against the layer's other weights. */
  strength: number;
  opacity: number;
}

/** The size of weight that is drawn thickest: the largest, unless all are small for a layer this wide. */
export function fullWeight(strongestFirst: Float32Array, inputs: number): number {
  return Math.max(Math.abs(strongestFirst[2]), 3 / Math.sqrt(inputs));
}

/** The wires into `column`, from the engine's list of from, to and weight. */
export function placeWires({ blocks }: Layout, column: number, list: Float32Array, full: number): Wire[] {
  const [before, after] = [blocks[column - 1], blocks[column]];
  const wires: Wire[] = [];
  for (let at = 0; before && after && at < list.length; at += 3) {
    const [input, index, weight] = [list[at], list[at + 1], list[at + 2]];
    const from = column === 1 ? inputTiles.value.findIndex((tile) => tile.input === input) : input;
    // The list may be from the network before the last change.
    if (from < 0 || from >= before.count || index >= after.count) continue;
    const start: Point = [before.left + before.width, corner(before, from)[1] + before.side / 2];
    const end: Point = [after.left, corner(after, index)[1] + after.side / 2];
    const strength = Math.min(1, Math.abs(weight) / full);
    const isCut = isOff({ column, index }) || isOff({ column: column - 1, index: from });
    const opacity = isCut ? 0.08 : 0.25 + 0.65 * strength;
    wires.push({ column, index, input, start, end, weight, strength, opacity });
  }
  return wires;
}

/** The point `share` of the way across. */
function along({ start, end }: Wire, share: number): Point {
  const eased = share * share * (3 - 2 * share);
  return [start[0] + share * (end[0] - start[0]), start[1] + eased * (end[1] - start[1])];
}

export function wireAt(wires: Wire[], [x, y]: Point): Place | null {
  let [nearest, least]: [Place | null, number] = [null, 4];
  for (const wire of wires) {
    const width = wire.end[0] - wire.start[0];
    const share = (x - wire.start[0]) / width;
    if (share < 0 || share > 1) continue;
    const slope = (6 * share * (1 - share) * (wire.end[1] - wire.start[1])) / width;
    const distance = Math.abs(along(wire, share)[1] - y) / Math.hypot(1, slope);
    if (distance < least)
      [nearest, least] = [{ column: wire.column, index: wire.index, input: wire.input }, distance];
  }
  return nearest;
}

export function drawWire(
  context: CanvasRenderingContext2D,
  wire: Wire,
  palette: Palette,
  thickest: number,
): void {
  const [[x0, y0], [x1, y1]] = [wire.start, wire.end];
  context.beginPath();
  context.moveTo(x0, y0);
  context.bezierCurveTo((2 * x0 + x1) / 3, y0, (x0 + 2 * x1) / 3, y1, x1, y1);
  context.strokeStyle = wire.weight < 0 ? palette.negative : palette.positive;
  context.lineWidth = 0.5 + (thickest - 0.5) * wire.strength;
  context.globalAlpha = wire.opacity;
  context.stroke();
  context.globalAlpha = 1;
}

/** A free place on each wire for its number, trying `shares` of the way across in turn. */
export function placeLabels(wires: Wire[], shares: number[]): Map<Wire, Point> {
  const placed = new Map<Wire, Point>();
  // In a fixed order, so that the numbers stay put while the weights change rank.
  for (const wire of wires.toSorted((a, b) => a.index - b.index || a.input - b.input)) {
    const margin = (LABEL.width / 2 + 2) / (wire.end[0] - wire.start[0]);
    if (margin > 0.5) continue;
    const isFree = ([x, y]: Point) =>
      [...placed.values()].every(
        (at) => Math.abs(at[0] - x) >= LABEL.width || Math.abs(at[1] - y) >= LABEL.height,
      );
    const spot = shares
      .map((share) => along(wire, Math.min(1 - margin, Math.max(margin, share))))
      .find(isFree);
    if (spot) placed.set(wire, spot);
  }
  return placed;
}

/** Two decimals where they fit. */
export function compact(value: number): string {
  const size = Math.abs(value);
  return size < 9999.5
    ? fixed(value, size < 9.995 ? 2 : size < 99.95 ? 1 : 0)
    : value.toExponential(0).replace("+", "").replace("-", "−");
}

/** A number on a small plate, which hides whatever runs beneath it. */
export function drawLabel(
  context: CanvasRenderingContext2D,
  value: number,
  [x, y]: Point,
  palette: Palette,
): void {
  const text = compact(value);
  const width = context.measureText(text).width + 5;
  context.beginPath();
  context.roundRect(x - width / 2, y - LABEL.height / 2 + 0.5, width, LABEL.height - 1, 4);
  context.fillStyle = palette.background;
  context.fill();
  context.fillStyle = palette.line;
  context.fillText(text, x, y + 0.5);
}
