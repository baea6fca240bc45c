import { signal } from "@preact/signals";
import { inPixels, type Size } from "../../draw/canvas.ts";
import { toPixel } from "../../draw/marks.ts";
import { type Point, view } from "../../state/display.ts";

/** Where the point being worked through lies on the big picture. */
export const pointOnShow = signal<Point | null>(null);

/** Rings the point that the Worked step tab follows. The tab brings the styles. */
export function PointOnShow({ size }: { size: Size }) {
  if (!pointOnShow.value) return null;
  const [left, top] = toPixel(pointOnShow.value, view.value, size);
  const isInView = left >= 0 && left <= size.width && top >= 0 && top <= size.height;
  return isInView ? <span class="point-on-show" style={inPixels({ left, top })} /> : null;
}
