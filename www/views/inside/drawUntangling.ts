// The grid and the points, part of the way from one stage of the network to the next.

import type { Untangling, View } from "../../../pkg/lean/spiral_lab.js";
import type { Size } from "../../draw/canvas.ts";
import { type DotStyle, dotRadius, drawDots, toPixel } from "../../draw/marks.ts";
import { isCurve, palette } from "../../state/display.ts";
import { setup } from "../../state/store.ts";

/** The stages reach to about ±1. */
const REACH = 1.16;

export function targetKind(): DotStyle["target"] {
  return setup.value.task.classes > 0 ? "class" : isCurve.value ? "height" : "signed";
}

/** Centered, with the same scale on both axes. */
export function untanglingView({ width, height }: Size): View {
  const unit = REACH / Math.min(width, height);
  return { x_min: -width * unit, x_max: width * unit, y_min: -height * unit, y_max: height * unit };
}

/** `at` counts the stages from 0, and may lie between two. */
export function drawUntangling(
  context: CanvasRenderingContext2D,
  untangling: Untangling,
  at: number,
  size: Size,
): void {
  const { stages, targets, nodes_per_line } = untangling;
  const before = Math.min(Math.floor(at), stages.length - 2);
  const from = stages[before];
  const to = stages[before + 1];
  const share = at - before;
  const places = from.map((value, index) => value + share * (to[index] - value));
  const view = untanglingView(size);

  const isOneLine = places.length / 2 - targets.length === nodes_per_line;
  context.beginPath();
  for (let node = targets.length; 2 * node < places.length; node++) {
    const [left, top] = toPixel([places[2 * node], places[2 * node + 1]], view, size);
    if ((node - targets.length) % nodes_per_line === 0) context.moveTo(left, top);
    else context.lineTo(left, top);
  }
  Object.assign(context, {
    strokeStyle: palette.value.line,
    lineWidth: 0.8,
    lineJoin: "bevel",
    globalAlpha: isOneLine ? 1 : 0.3,
  });
  context.stroke();
  context.globalAlpha = 1;

  const dots = new Float32Array(4 * targets.length);
  targets.forEach((target, point) => {
    dots.set([places[2 * point], places[2 * point + 1], target], 4 * point);
  });
  const radius = 1.15 * dotRadius(targets.length, size);
  drawDots(context, dots, { view, size, palette: palette.value, target: targetKind(), radius });
}
