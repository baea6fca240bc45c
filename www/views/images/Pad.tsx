import { type Signal, useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { stroke, useDrawing, useSize } from "../../draw/canvas.ts";
import type { Point } from "../../state/display.ts";
import { onArrow } from "../controls/arrows.ts";
import "./pad.css";

/** Each stroke's points, across and down from 0 to 1. */
export type Strokes = Point[][];

const KEY_STEP = 0.07;
/** A pointer that moves less than this adds no point, which keeps a slow drawing small. */
const LEAST_MOVE = 0.01;
const KEYS = "Arrow keys move the pen, and draw with Shift. Delete clears.";

const onPad = (value: number) => Math.min(1, Math.max(0, value));

/** A square to draw on with a mouse, a finger, a pen or the keyboard. */
export function Pad({ strokes, hint }: { strokes: Signal<Strokes>; hint: string }) {
  const frame = useRef<HTMLDivElement>(null);
  const size = useSize(frame).value;
  const pen = useSignal<Point>([0.5, 0.2]);
  /** The pointer that is drawing, or "keys". */
  const holder = useRef<number | "keys" | null>(null);

  const canvas = useDrawing(size, (context) => {
    const side = context.canvas.clientWidth;
    context.beginPath();
    for (const points of strokes.value) {
      context.moveTo(side * points[0][0], side * points[0][1]);
      for (const [x, y] of points) context.lineTo(side * x, side * y + 0.01);
    }
    Object.assign(context, { lineCap: "round", lineJoin: "round" });
    stroke(context, "white", side / 16);
  });

  const begin = (by: number | "keys", point: Point) => {
    holder.current = by;
    strokes.value = [...strokes.value, [point]];
  };
  const extend = (point: Point) => {
    const last = strokes.value.at(-1);
    const [x, y] = last?.at(-1) ?? point;
    if (last && Math.hypot(point[0] - x, point[1] - y) >= LEAST_MOVE)
      strokes.value = strokes.value.with(-1, [...last, point]);
  };
  const pointOf = ({ offsetX, offsetY }: PointerEvent): Point => [
    onPad(offsetX / size.width),
    onPad(offsetY / size.height),
  ];

  const onPointerDown = (event: PointerEvent) => {
    if (event.button !== 0 || typeof holder.current === "number") return;
    frame.current?.setPointerCapture(event.pointerId);
    begin(event.pointerId, pointOf(event));
  };
  const movePen = onArrow((across, down, { shiftKey }) => {
    const [x, y] = pen.value;
    pen.value = [onPad(x + KEY_STEP * across), onPad(y + KEY_STEP * down)];
    if (!shiftKey) holder.current = null;
    else {
      if (holder.current !== "keys" || strokes.value.length === 0) begin("keys", [x, y]);
      extend(pen.value);
    }
  });
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Delete" || event.key === "Backspace") strokes.value = [];
    else movePen(event);
  };

  return (
    <div
      ref={frame}
      class="pad"
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys draw
      tabIndex={0}
      aria-label="Drawing pad"
      aria-description={KEYS}
      onPointerDown={onPointerDown}
      onPointerMove={(event) => event.pointerId === holder.current && extend(pointOf(event))}
      onLostPointerCapture={({ pointerId }) => {
        if (pointerId === holder.current) holder.current = null;
      }}
      onKeyDown={onKeyDown}
    >
      <canvas ref={canvas} />
      {strokes.value.length === 0 && (
        <p aria-hidden="true">
          {hint}
          <span>{KEYS}</span>
        </p>
      )}
      <span class="pen" style={{ left: `${100 * pen.value[0]}%`, top: `${100 * pen.value[1]}%` }} />
    </div>
  );
}
