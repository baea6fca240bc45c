// Numbers printed on the diagram.

import type { Palette } from "../../../pkg/lean/spiral_lab.js";
import { signColor } from "../../draw/marks.ts";
import { fixed } from "../../format.ts";
import type { Point } from "../../state/display.ts";

/** The room that a number takes, with enough space around it to be read on its own. */
export const LABEL = { width: 40, height: 20 };
const BACKGROUND_HEIGHT = 12;

export interface Label {
  at: Point;
  value: number;
}

/** Two decimals where they fit. */
export function compact(value: number): string {
  const size = Math.abs(value);
  if (size >= 9999.5) return value.toExponential(0).replace("+", "").replace("-", "−");
  return fixed(value, size < 9.995 ? 2 : size < 99.95 ? 1 : 0);
}

/** A number on a small background, which hides whatever runs beneath it. A weight has its wire's color. */
export function drawLabel(
  context: CanvasRenderingContext2D,
  { at: [x, y], value }: Label,
  palette: Palette,
  kind: "weight" | "value",
): void {
  const text = compact(value);
  const width = context.measureText(text).width + 3;
  context.beginPath();
  context.roundRect(x - width / 2, y - BACKGROUND_HEIGHT / 2, width, BACKGROUND_HEIGHT, 3);
  context.fillStyle = palette.background;
  context.fill();
  context.fillStyle = kind === "value" ? palette.line : signColor(palette, value);
  context.fillText(text, x, y + 0.5);
}
