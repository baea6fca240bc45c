// The connections: their curves, the numbers on them, and which one lies under the pointer.

import type { Palette } from "../../../pkg/lean/spiral_lab.js";
import { stroke } from "../../draw/canvas.ts";
import { signColor } from "../../draw/marks.ts";
import type { Point } from "../../state/display.ts";
import { inputTiles, type Place } from "../../state/network.ts";
import { LABEL, type Label } from "./labels.ts";
import { corner, type Layout } from "./layout.ts";
import { isOff } from "./names.ts";

/** More wires than this between two columns would be a blur; in a narrow gap, fewer. */
export const MOST_WIRES = 48;
export const FEWEST_WIRES = 16;

export function mostWires({ gap }: Layout): number {
  return Math.max(FEWEST_WIRES, Math.min(MOST_WIRES, Math.round(gap)));
}

export interface Wire extends Required<Place> {
  /** The tile that it comes from. */
  from: number;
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
    const opacity = isCut ? 0.08 : 0.2 + 0.55 * strength;
    wires.push({ column, index, input, from, start, end, weight, strength, opacity });
  }
  return wires;
}

/** The point `share` of the way across. */
function along({ start, end }: Wire, share: number): Point {
  const eased = share * share * (3 - 2 * share);
  return [start[0] + share * (end[0] - start[0]), start[1] + eased * (end[1] - start[1])];
}

/** How near the pointer must come to a wire, in CSS pixels. */
const REACH = 4;

export function wireAt(wires: Wire[], [x, y]: Point): Place | null {
  let nearest: Place | null = null;
  let least = REACH;
  for (const wire of wires) {
    const width = wire.end[0] - wire.start[0];
    const share = (x - wire.start[0]) / width;
    if (share < 0 || share > 1) continue;
    const slope = (6 * share * (1 - share) * (wire.end[1] - wire.start[1])) / width;
    const distance = Math.abs(along(wire, share)[1] - y) / Math.hypot(1, slope);
    if (distance >= least) continue;
    nearest = { column: wire.column, index: wire.index, input: wire.input };
    least = distance;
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
  context.globalAlpha = wire.opacity;
  stroke(context, signColor(palette, wire.weight), 0.5 + (thickest - 0.5) * wire.strength);
  context.globalAlpha = 1;
}

/** The places along a wire where its number may go. */
const SHARES = Array.from({ length: 26 }, (_, step) => step / 25);

/** A number this near to another wire, in CSS pixels, could be taken for that one's. */
const LEAST_CLEARANCE = 5;

/**
 * A free place for the number of each wire that has one, as near as may be to `best` of the way across.
 * Other numbers are at `taken`.
 */
export function placeLabels(wires: Wire[], best: number, taken: Point[]): Label[] {
  const labels: Label[] = [];
  const shares = SHARES.toSorted((a, b) => Math.abs(a - best) - Math.abs(b - best));
  const isFree = (wire: Wire, share: number) => {
    const [x, y] = along(wire, share);
    const isApart = (at: Point) => Math.abs(at[0] - x) >= LABEL.width || Math.abs(at[1] - y) >= LABEL.height;
    const isClear = (other: Wire) =>
      other === wire || Math.abs(along(other, share)[1] - y) >= LEAST_CLEARANCE;
    return labels.every(({ at }) => isApart(at)) && taken.every(isApart) && wires.every(isClear);
  };
  // Level wires first, and then in a fixed order, so that the numbers stay put as the weights change rank.
  const rise = ({ start, end }: Wire) => Math.abs(end[1] - start[1]);
  for (const wire of wires.toSorted((a, b) => rise(a) - rise(b) || a.index - b.index || a.input - b.input)) {
    const margin = (LABEL.width / 2 + 1) / (wire.end[0] - wire.start[0]);
    const inGap = shares.map((share) => Math.min(1 - margin, Math.max(margin, share)));
    const share = inGap.find((share) => isFree(wire, share));
    if (share !== undefined && margin <= 0.5) labels.push({ at: along(wire, share), value: wire.weight });
  }
  return labels;
}
