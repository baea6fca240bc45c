// Line charts of a value against the step.

import { narrow, short } from "../format.ts";
import { blankContext, cssColor, type Size } from "./canvas.ts";
import { ticks } from "./ticks.ts";

/** Room for the labels, in CSS pixels. */
const MARGIN = { left: 38, right: 12, top: 6, bottom: 18 };
/** On a log scale, 0 is drawn here. */
const LOG_FLOOR = 1e-8;

export interface Line {
  steps: number[];
  /** NaN where there is no value. */
  values: number[];
  color: string;
  dash?: number[];
  /** The lower and upper edge of a band around the line. */
  band?: [number[], number[]];
  /** A step at which the line gets a ring. */
  ringAt?: number;
}

export interface Chart {
  size: Size;
  lines: Line[];
  /** The vertical axis runs from 0 to this: by default, to just above the highest value. */
  top?: number;
  log?: boolean;
  tickText?: (value: number) => string;
  /** Vertical lines. */
  rules?: { step: number; color: string; dash?: number[] }[];
}

function stepText(step: number): string {
  if (step >= 1e6) return `${short(step / 1e6, 10)}M`;
  return step >= 1e3 ? `${short(step / 1e3, 10)}k` : String(step);
}

/** The values to label, and how far up the chart any value lies, from 0 to 1. */
function verticalAxis({ lines, top, log }: Chart, count: number): [number[], (value: number) => number] {
  const values = lines.flatMap((line) => line.values).filter(Number.isFinite);
  if (!log) {
    const highest = top ?? (1.05 * Math.max(0, ...values) || 1);
    return [ticks(0, highest, count), (value) => value / highest];
  }
  const power = (value: number) => Math.log10(Math.max(value, LOG_FLOOR));
  const low = Math.floor(power(Math.min(1, ...values)));
  const high = Math.max(low + 1, power(Math.max(0, ...values)) + 0.05);
  const powers = ticks(low, high, Math.min(count, high - low));
  return [powers.map((exponent) => 10 ** exponent), (value) => (power(value) - low) / (high - low)];
}

/** Draws the chart, and returns where each step lies, in CSS pixels from the left. */
export function drawChart(canvas: HTMLCanvasElement | null, chart: Chart): (step: number) => number {
  const { size, lines, rules = [], tickText = narrow } = chart;
  const [right, bottom] = [size.width - MARGIN.right, size.height - MARGIN.bottom];
  const [width, height] = [right - MARGIN.left, bottom - MARGIN.top];
  const first = Math.min(...lines.map(({ steps }) => steps[0] ?? 0));
  const last = Math.max(first + 10, ...lines.map(({ steps }) => steps.at(-1) ?? 0));
  const x = (step: number) => MARGIN.left + ((step - first) / (last - first)) * width;
  const context = blankContext(canvas, size);
  if (!canvas || !context || width <= 0 || height <= 0 || lines.length === 0) return x;

  const [labeled, rise] = verticalAxis(chart, Math.max(2, height / 20));
  const y = (value: number) => bottom - Math.max(-1, Math.min(2, rise(value))) * height;
  const trace = (steps: number[], values: number[]) => {
    for (const [k, step] of steps.entries())
      if (!Number.isNaN(values[k])) context.lineTo(x(step), y(values[k]));
  };
  const stroke = (color: string, lineWidth: number, dash: number[], path: () => void) => {
    Object.assign(context, { strokeStyle: color, lineWidth, lineJoin: "round" });
    context.setLineDash(dash);
    context.beginPath();
    path();
    context.stroke();
  };

  const font = `11px ${getComputedStyle(canvas).fontFamily}`;
  Object.assign(context, { font, textAlign: "right", textBaseline: "middle" });
  const [grid, muted] = ["--rule", "--muted"].map(cssColor);
  for (const value of labeled) {
    context.fillStyle = grid;
    context.fillRect(MARGIN.left, Math.round(y(value)), width, 1);
    context.fillStyle = muted;
    context.fillText(tickText(value), MARGIN.left - 4, y(value), MARGIN.left - 4);
  }
  context.textAlign = "center";
  // Curves that start late, as in an opened file, have long labels.
  const labelWidth = first > 1000 ? 72 : 36;
  for (const step of ticks(first, last, Math.min(10, Math.max(2, width / labelWidth)))) {
    context.fillText(stepText(step), x(step), bottom + 11);
  }

  context.save();
  context.beginPath();
  context.rect(MARGIN.left - 2, MARGIN.top - 2, width + 4, height + 4);
  context.clip();
  for (const { steps, values, color, dash = [], band } of lines) {
    if (band) {
      context.beginPath();
      trace(steps, band[0]);
      trace(steps.toReversed(), band[1].toReversed());
      context.fillStyle = `${color}30`;
      context.fill();
    }
    stroke(color, 1.5, dash, () => trace(steps, values));
    // A run that has not started is a single point, which no line would show.
    context.fillStyle = color;
    if (steps.length === 1) context.fillRect(x(steps[0]) - 2, y(values[0]) - 2, 4, 4);
  }
  for (const { step, color, dash = [] } of rules) {
    stroke(color, 1, dash, () => {
      context.moveTo(Math.round(x(step)) + 0.5, MARGIN.top);
      context.lineTo(Math.round(x(step)) + 0.5, bottom);
    });
  }
  context.restore();
  for (const { steps, values, color, ringAt = -1 } of lines) {
    const height = y(values[steps.indexOf(ringAt)]);
    if (height <= bottom + 1) stroke(color, 1.5, [], () => context.arc(x(ringAt), height, 4, 0, 2 * Math.PI));
  }
  return x;
}
