// The canvases of the big picture, bottom to top. Each redraws only when its own part changes.

import { useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { type Size, showImage, useDrawing } from "../../draw/canvas.ts";
import { drawCurve } from "../../draw/curve.ts";
import { type DotStyle, dotRadius, drawDots, drawRings } from "../../draw/marks.ts";
import { recycle } from "../../engine/client.ts";
import type { Freshness } from "../../engine/protocol.ts";
import { useQuery } from "../../engine/queries.ts";
import {
  dark,
  hardShading,
  isCurve,
  mostDots,
  neuronScale,
  palette,
  pixelRatio,
  plane,
  showTest,
  subject,
  view,
} from "../../state/display.ts";
import { threshold } from "../../state/scoring.ts";
import { running, setup, speed } from "../../state/store.ts";

/** Multiplications for each round of work on the picture: about 20 ms. */
const PICTURE_WORK = 4e8;
/** The longest side in device pixels: while the picture moves, and once it is still. */
const MOST_PIXELS = { moving: 720, still: 2048 };

interface LayerProps {
  size: Size;
}

export function Shading({ size }: LayerProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const most = running.value ? MOST_PIXELS.moving : MOST_PIXELS.still;
  const side = Math.min(most, Math.round(size.width * pixelRatio.value));
  const spec = {
    width: side,
    height: side,
    view: view.value,
    plane: plane.value,
    subject: subject.value,
    hard: hardShading.value,
    threshold: threshold.value,
    dark: dark.value,
    // At Max, a rougher picture leaves more time for training.
    draft: running.value && speed.value === Infinity,
    line_width: Math.min(3.5, (1.25 * side) / size.width),
  };
  const picture = useQuery("picture", [spec, PICTURE_WORK], { share: 0.18 });
  useSignalEffect(() => {
    if (!picture.value) return;
    const { pixels, width, scale } = picture.value;
    showImage(canvas.current, new ImageData(pixels, width));
    recycle(pixels);
    neuronScale.value = scale;
  });
  return <canvas ref={canvas} class="shading" />;
}

function dotStyle(size: Size): DotStyle {
  const { task, train_points } = setup.value;
  const target = task.classes > 0 ? "class" : isCurve.value ? "height" : "signed";
  const radius = dotRadius(Math.min(train_points, mostDots.value), size);
  return { view: view.value, size, palette: palette.value, target, radius };
}

function useDots(freshness: Freshness) {
  const train = useQuery("dots", [plane.value, false, mostDots.value, threshold.value], freshness);
  const test = useQuery(
    "dots",
    showTest.value ? [plane.value, true, mostDots.value, threshold.value] : null,
    freshness,
  );
  return { train, test };
}

export function Dots({ size }: LayerProps) {
  const { train, test } = useDots({ every: Infinity });
  const canvas = useDrawing(size, (context) => {
    if (test.value) drawDots(context, test.value, { ...dotStyle(size), hollow: true });
    if (train.value) drawDots(context, train.value, dotStyle(size));
  });
  return <canvas ref={canvas} class="dots" />;
}

export function Rings({ size }: LayerProps) {
  const { train, test } = useDots({ every: 0 });
  const canvas = useDrawing(size, (context) => {
    for (const dots of [train.value, test.value]) if (dots) drawRings(context, dots, dotStyle(size));
  });
  return <canvas ref={canvas} class="rings" />;
}

/** The prediction of a network with one input. */
export function Curve({ size }: LayerProps) {
  const heights = useQuery("curve", [plane.value, view.value, Math.ceil(size.width / 2)], { share: 0.18 });
  const canvas = useDrawing(size, (context) => {
    if (heights.value) drawCurve(context, heights.value, dotStyle(size));
  });
  return <canvas ref={canvas} class="curve" />;
}
