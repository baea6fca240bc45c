import { type ReadonlySignal, type Signal, useSignal, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Landscape as LossMap } from "../../../pkg/lean/spiral_lab.js";
import { blankContext, cssColor, inPixels, type Size, showImage, useSize } from "../../draw/canvas.ts";
import { signedColor } from "../../draw/marks.ts";
import { useQuery } from "../../engine/queries.ts";
import { plural, short, whole } from "../../format.ts";
import { dark, palette, pixelRatio } from "../../state/display.ts";
import { hasBlownUp, running, setup } from "../../state/store.ts";

/** The longest side in device pixels: while the map moves, and once it is still. */
const MOST_PIXELS = { moving: 480, still: 1200 };

function drawPath(context: CanvasRenderingContext2D, { path, steps, present }: LossMap, size: Size): void {
  const { line, background } = palette.value;
  const place = (index: number) => [path[2 * index] * size.width, path[2 * index + 1] * size.height] as const;
  const trace = (from: number, to: number, dashes: number[]) => {
    context.beginPath();
    for (let index = from; index <= to; index++) context.lineTo(...place(index));
    context.setLineDash(dashes);
    context.stroke();
  };
  const mark = (index: number, radius: number, fill: string, edge: string) => {
    context.beginPath();
    context.arc(...place(index), radius, 0, 2 * Math.PI);
    context.fillStyle = fill;
    context.strokeStyle = edge;
    context.fill();
    context.stroke();
  };
  const name = (index: number, drop: number) => {
    const [left, top] = place(index);
    const text = `Step ${whole(steps[index])}`;
    const half = context.measureText(text).width / 2 + 5;
    const middle = Math.max(half, Math.min(size.width - half, left));
    Object.assign(context, { fillStyle: background, globalAlpha: 0.8 });
    context.beginPath();
    context.roundRect(middle - half, top + drop - 9, 2 * half, 18, 4);
    context.fill();
    Object.assign(context, { fillStyle: line, globalAlpha: 1, textBaseline: "middle" });
    context.fillText(text, middle, top + drop);
  };
  const font = `500 ${cssColor("--text-s")} ${getComputedStyle(document.body).fontFamily}`;
  Object.assign(context, { strokeStyle: line, lineWidth: 1.5, lineJoin: "round", textAlign: "center", font });
  trace(present, steps.length - 1, [2, 4]);
  trace(0, present, []);
  mark(0, 3.5, background, line);
  mark(present, 5.5, line, background);
  const isApart = Math.abs(place(present)[0] - place(0)[0]) > 90;
  if (isApart) name(0, 19);
  name(present, 19);
}

function summary({ steps, low, high }: LossMap): string {
  const path =
    steps.length > 1 ? `the path from step ${whole(steps[0])} to ${whole(steps.at(-1) ?? 0)}` : "the weights";
  return `A contour map of the loss around ${path}. The loss ranges from ${short(low, 2)} to ${short(high, 2)}.`;
}

function Picture({ size, map }: { size: Size; map: Signal<LossMap | null> }) {
  const below = useRef<HTMLCanvasElement>(null);
  const above = useRef<HTMLCanvasElement>(null);
  const most = running.value ? MOST_PIXELS.moving : MOST_PIXELS.still;
  const ratio = Math.min(pixelRatio.value, most / Math.max(size.width, size.height));
  const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
  const answer = useQuery("landscape", [width, height, dark.value], { share: 0.15 });
  useSignalEffect(() => {
    if (answer.value?.map) map.value = answer.value.map;
  });
  useSignalEffect(() => {
    below.current?.setAttribute(
      "aria-busy",
      String(!answer.value?.finished || answer.value.map !== map.value),
    );
    const context = blankContext(above.current, size);
    if (!context || !map.value) return;
    showImage(below.current, map.value.image);
    drawPath(context, map.value, size);
    below.current?.setAttribute(
      "aria-label",
      running.value ? "A contour map of the loss." : summary(map.value),
    );
  });
  return (
    <>
      <canvas ref={below} class="landscape" role="img" aria-label="A contour map of the loss." />
      <canvas ref={above} class="trajectory" style={inPixels(size)} />
    </>
  );
}

function Key({ map }: { map: ReadonlySignal<LossMap | null> }) {
  if (!map.value) return <p class="legend landscape-key">Measuring the landscape…</p>;
  const { low, high, deepest, points } = map.value;
  const stops = [deepest, 0].map((share) => signedColor(palette.value, share));
  return (
    <div class="legend landscape-key">
      <span class="legend-item">
        {points < setup.value.train_points ? `Loss on ${plural(points, "point")}` : "Training loss"}
        <span class="end low">{short(low, 2)}</span>
        <span class="ramp" style={{ background: `linear-gradient(to right, ${stops})` }} />
        <span class="end">{short(high, 2)}</span>
      </span>
      <span class="legend-item">
        <span class="line-sample" />
        Path of training
      </span>
    </div>
  );
}

/** The loss around the run, and the path that the optimizer took. */
export function Landscape() {
  if (!hasBlownUp.value) return <LossMapView />;
  return (
    <p>This run has diverged, so its loss is too large to map. Go back on the timeline, or press Reset.</p>
  );
}

function LossMapView() {
  const frame = useRef<HTMLDivElement>(null);
  const size = useSize(frame).value;
  const map = useSignal<LossMap | null>(null);
  return (
    <>
      <div ref={frame} class="inside-picture">
        {size.width > 0 && <Picture key={`${size.width} ${size.height}`} size={size} map={map} />}
      </div>
      <Key map={map} />
      <p class="note caption">
        Each spot is another choice of the {plural(setup.value.parameters, "parameter")}. This flat slice runs
        through both ends of the path; in between, you see the path's shadow.
      </p>
    </>
  );
}
