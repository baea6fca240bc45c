// Turns the moves of a mouse, pen or finger, and key presses, into touches of the brush.

import { useComputed, useSignal } from "@preact/signals";
import type { TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";
import { inPixels, type Size } from "../../draw/canvas.ts";
import { classColor, fromPixel, toPixel } from "../../draw/marks.ts";
import { short } from "../../format.ts";
import { type Point, palette, probe, view } from "../../state/display.ts";
import { announcement } from "../../state/notices.ts";
import { brushClass, brushSize, paint, tool } from "../../state/own-data.ts";
import { setup } from "../../state/store.ts";
import { navigation } from "../stage/navigation.ts";

/** In CSS pixels. */
const POINT_RADIUS = 6;
/** How far apart the touches of a drag are, in radii. */
const SPACING = { point: 4, spray: 0.6, erase: 0.3, look: Infinity };
const DONE = { point: "Added a point", spray: "Sprayed", erase: "Erased", look: "" };

/** Places `gap` apart on the way from one place to another. A fast hand leaves no holes. */
function placesBetween([x, y]: Point, to: Point, gap: number): Point[] {
  const length = Math.hypot(to[0] - x, to[1] - y);
  return Array.from({ length: Math.floor(length / gap) }, (_, index) => {
    const share = ((index + 1) * gap) / length;
    return [x + share * (to[0] - x), y + share * (to[1] - y)];
  });
}

export function DrawingCanvas({ size }: { size: Size }) {
  const { onKeyDown, onWheel, onBlur } = useRef(navigation()).current;
  /** The pointer that is drawing, and where it last touched. */
  const stroke = useRef<{ id: number; last: Point } | null>(null);
  const hover = useSignal<Point | null>(null);
  const isBlank = useComputed(() => setup.value.train_points === 0).value;
  const radius = tool.value === "point" ? POINT_RADIUS : brushSize.value * size.width;
  const reach = (radius / size.width) * (view.value.x_max - view.value.x_min);
  const ring = probe.value ? toPixel(probe.value, view.value, size) : hover.value;

  const touch = (places: Point[]) => {
    const inside = places.filter(([x, y]) => x >= 0 && y >= 0 && x <= size.width && y <= size.height);
    // Spray that fell beyond the edge would make the picture grow under the hand.
    const margin = tool.value === "spray" ? radius + 1 : 0;
    const keptIn = (at: number) => Math.min(size.width - margin, Math.max(margin, at));
    const spots = inside.map(([x, y]) => fromPixel([keptIn(x), keptIn(y)], view.value, size));
    if (spots.length > 0) paint(spots, reach);
  };
  const follow = (event: TargetedPointerEvent<HTMLElement>): Point => {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    probe.value = null;
    hover.value = [event.clientX - left, event.clientY - top];
    return hover.value;
  };
  const lift = (event: PointerEvent) => {
    if (stroke.current?.id === event.pointerId) stroke.current = null;
  };

  return (
    <div
      class="drawing-canvas"
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard draws too
      tabIndex={0}
      aria-label="Drawing surface"
      aria-description="Arrow keys move the brush, and Enter uses it."
      onPointerDown={(event) => {
        if (event.button !== 0 || stroke.current) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        stroke.current = { id: event.pointerId, last: follow(event) };
        touch([stroke.current.last]);
      }}
      onPointerMove={(event) => {
        const place = follow(event);
        if (stroke.current?.id !== event.pointerId) return;
        const places = placesBetween(stroke.current.last, place, SPACING[tool.value] * radius);
        stroke.current.last = places.at(-1) ?? stroke.current.last;
        touch(places);
      }}
      onPointerUp={lift}
      onPointerCancel={lift}
      onPointerLeave={() => {
        hover.value = null;
      }}
      onKeyDown={(event) => {
        if (event.key !== "Enter") return onKeyDown(event);
        probe.value ??= fromPixel([size.width / 2, size.height / 2], view.value, size);
        const [x, y] = probe.value;
        paint([probe.value], reach);
        announcement.value = `${DONE[tool.value]} at x ${short(x, 2)}, y ${short(y, 2)}.`;
      }}
      {...{ onWheel, onBlur }}
    >
      {isBlank && !ring && (
        <p class="drawing-hint">
          Draw some points here, then pick another class above and draw some more.
          <span class="note">By keyboard: the arrows move the brush, and Enter uses it.</span>
        </p>
      )}
      {ring && (
        <span
          class={`brush-ring ${tool.value}`}
          style={{
            ...inPixels({ left: ring[0], top: ring[1], width: 2 * radius }),
            color: tool.value === "erase" ? "var(--ink)" : classColor(palette.value, brushClass.value),
          }}
        />
      )}
    </div>
  );
}
