// The look of every line chart, on top of uPlot.

import "./language.ts";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { short } from "../format.ts";
import { cssColor, type Size } from "./canvas.ts";

export interface ChartLook {
  size: Size;
  series: uPlot.Series[];
  log?: boolean;
  range?: uPlot.Scale.Range;
  tickText?: (value: number) => string;
  /** Draws over the lines, in device pixels. */
  decorate?: (chart: uPlot) => void;
}

function stepText(step: number): string {
  if (step >= 1e6) return `${short(step / 1e6, 3)}M`;
  return step >= 1e3 ? `${short(step / 1e3, 3)}k` : Number.isInteger(step) ? String(step) : "";
}

/** A chart of values against steps. Make a new one when the theme or the size changes. */
export function createChart(parent: HTMLElement, look: ChartLook): uPlot {
  const { size, series, log, range, tickText = (value) => short(value, 2), decorate } = look;
  const axis = (text: (value: number) => string): uPlot.Axis => ({
    stroke: cssColor("--muted"),
    font: `11px ${getComputedStyle(parent).fontFamily}`,
    ticks: { show: false },
    gap: 3,
    values: (_, values) => values.map((value) => (value === null ? "" : text(value))),
  });
  const options: uPlot.Options = {
    ...size,
    padding: [6, 10, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: (_, low, high) => [low ?? 0, Math.max(high ?? 0, (low ?? 0) + 10)] },
      y: { distr: log ? 3 : 1, range },
    },
    axes: [
      {
        ...axis(stepText),
        size: 18,
        space: 48,
        grid: { show: false },
        border: { show: true, stroke: cssColor("--edge"), width: 1 },
      },
      {
        ...axis(tickText),
        size: 38,
        space: 22,
        grid: {
          stroke: cssColor("--rule"),
          width: 1,
          filter: (_, values) =>
            values.map((value) => (log && !Number.isInteger(Math.log10(value)) ? null : value)),
        },
      },
    ],
    series: [{}, ...series.map((line) => ({ width: 1.5, points: { show: false }, ...line }))],
    hooks: { draw: decorate ? [decorate] : [] },
  };
  return new uPlot(options, undefined, parent);
}

/** A vertical line at a step, across the whole plot. */
export function drawRule(chart: uPlot, step: number, color: string, dash: number[] = []): void {
  const { ctx, bbox } = chart;
  const x = Math.round(chart.valToPos(step, "x", true)) + 0.5;
  ctx.save();
  [ctx.strokeStyle, ctx.lineWidth] = [color, devicePixelRatio];
  ctx.setLineDash(dash.map((length) => length * devicePixelRatio));
  ctx.beginPath();
  ctx.moveTo(x, bbox.top);
  ctx.lineTo(x, bbox.top + bbox.height);
  ctx.stroke();
  ctx.restore();
}
