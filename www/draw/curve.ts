import { stroke } from "./canvas.ts";
import { type DotStyle, toPixel } from "./marks.ts";

/** A line through `heights`, evenly spaced across the view. */
export function drawCurve(
  context: CanvasRenderingContext2D,
  heights: Float32Array,
  { view, size, palette }: DotStyle,
): void {
  context.beginPath();
  heights.forEach((height, index) => {
    const top = toPixel([0, height], view, size)[1];
    context.lineTo((index / (heights.length - 1)) * size.width, Math.max(-1e4, Math.min(1e4, top)));
  });
  context.lineJoin = "round";
  stroke(context, palette.line, 2);
}
