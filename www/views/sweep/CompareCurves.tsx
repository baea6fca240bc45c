import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import type { Band } from "../../../pkg/full/spiral_lab.js";
import { cssColor, useSize } from "../../draw/canvas.ts";
import { createChart } from "../../draw/chart.ts";
import { percent, short } from "../../format.ts";
import { type Compared, NAMES, type Pin, qualityName } from "../../state/compare.ts";
import { dark } from "../../state/display.ts";
import { shows } from "../../state/visibility.ts";
import { Segmented } from "../controls/Segmented.tsx";
import { colorOf, DASHES } from "./RunCard.tsx";

const EDGES = ["median", "high", "low"] as const;

interface ChartProps {
  title: string;
  lines: { pin: Pin; band: Band }[];
  measure: "loss" | "quality";
  /** 0 for training and 1 for test. */
  side: number;
  tickText?: (value: number) => string;
}

function Chart({ title, lines, measure, side, tickText }: ChartProps) {
  const ref = useRef<HTMLDivElement>(null);
  const size = useSize(ref).value;
  useLayoutEffect(() => {
    if (!ref.current || size.width === 0) return;
    const series = lines.flatMap(({ pin }) => {
      const dash = DASHES[pin.slot].map((length) => length * devicePixelRatio);
      // An edge needs a stroke to have a path, though it need not be seen.
      const edge = { stroke: "transparent", spanGaps: true };
      return [{ stroke: cssColor(colorOf(pin)), dash, spanGaps: true }, edge, edge];
    });
    // One seed's spike may leave the chart, rather than flatten every line in it.
    const medians = lines.flatMap(({ band }) =>
      band[measure][side].course.map((spread) => spread?.median ?? 0),
    );
    const top = (high: number) => Math.min(1.05 * high, 1.4 * Math.max(...medians)) || 1;
    const range: uPlot.Scale.Range = measure === "loss" ? (_, __, high) => [0, top(high)] : [0, 1];
    const chart = createChart(ref.current, { size, series, range, tickText });
    for (const [index, { pin }] of lines.entries()) {
      chart.addBand({ series: [3 * index + 2, 3 * index + 3], fill: `${cssColor(colorOf(pin))}30` });
    }
    const tables = lines.map(({ band }): uPlot.AlignedData => {
      const { course } = band[measure][side];
      return [band.steps, ...EDGES.map((edge) => course.map((spread) => spread?.[edge] ?? null))];
    });
    chart.setData(uPlot.join(tables));
    return () => chart.destroy();
  }, [size, lines, side, dark.value]);

  const names = lines.map(({ pin }) => NAMES[pin.slot]).join(", ");
  const summary = `${title} at each step of runs ${names}. The table below gives the final values.`;
  return (
    <figure class="chart">
      <figcaption>
        {title} <span class="note">by step</span>
      </figcaption>
      <div class="chart-frame">
        <div ref={ref} class="chart-area" role="img" aria-label={summary} />
      </div>
    </figure>
  );
}

export function CompareCurves({ compared: { pins, runs } }: { compared: Compared }) {
  const chosen = useSignal<"Training" | "Test">("Test");
  const name = shows("test_scores") ? chosen.value : "Training";
  const lines = pins.map((pin, index) => ({ pin, band: (pin.summary.value ?? runs[index]).band }));
  const side = name === "Test" ? 1 : 0;
  return (
    <section>
      <div class="compare-curves">
        <Chart title={`${name} loss`} lines={lines} measure="loss" side={side} />
        <Chart
          title={`${name} ${qualityName(pins)}`}
          lines={lines}
          measure="quality"
          side={side}
          tickText={pins.every((pin) => pin.isClasses) ? (value) => percent(value, 0) : short}
        />
      </div>
      <div class="compare-title">
        {shows("test_scores") && (
          <Segmented
            label="Points that the curves score"
            value={name}
            choices={[
              {
                value: "Training",
                label: "Training",
                about: "Score the points that the networks learned from.",
              },
              { value: "Test", label: "Test", about: "Score the points that were held back." },
            ]}
            onChange={(value) => {
              chosen.value = value;
            }}
          />
        )}
        {pins.some((pin) => pin.summary.value) && (
          <span class="note">With seeds: their median, in a band from lowest to highest</span>
        )}
      </div>
    </section>
  );
}
