import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Band, SplitName } from "../../../pkg/full/spiral_lab.js";
import { cssColor, useSize } from "../../draw/canvas.ts";
import { drawChart, type Line } from "../../draw/chart.ts";
import { percent, short } from "../../format.ts";
import { type Compared, NAMES, type Pin, qualityName, splitsOf } from "../../state/compare.ts";
import { dark } from "../../state/display.ts";
import { SPLITS } from "../../state/scoring.ts";
import { Segmented } from "../controls/Segmented.tsx";
import { ChartFigure } from "../results/ChartFigure.tsx";
import { colorOf, DASHES } from "./RunCard.tsx";

const EDGES = ["median", "high", "low"] as const;

interface ChartProps {
  title: string;
  lines: { pin: Pin; band: Band }[];
  measure: "loss" | "quality";
  side: SplitName;
  tickText?: (value: number) => string;
}

function Chart({ title, lines, measure, side, tickText }: ChartProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas).value;
  useLayoutEffect(() => {
    const drawn = lines.map(({ pin, band }): Line => {
      const [values, high, low] = EDGES.map((edge) =>
        (band[measure][side]?.course ?? []).map((spread) => spread?.[edge] ?? Number.NaN),
      );
      return {
        steps: band.steps,
        values,
        band: [low, high],
        color: cssColor(colorOf(pin)),
        dash: DASHES[pin.slot],
      };
    });
    // The medians set the scale: one seed's spike may leave the chart, rather than flatten every line.
    drawChart(canvas.current, { size, lines: drawn, top: measure === "loss" ? undefined : 1, tickText });
  }, [size, lines, side, dark.value]);

  const names = lines.map(({ pin }) => NAMES[pin.slot]).join(", ");
  const summary = `${title} at each step of runs ${names}. The table below gives the final values.`;
  return <ChartFigure title={title} summary={summary} canvas={canvas} />;
}

export function CompareCurves({ compared: { pins, runs } }: { compared: Compared }) {
  const chosen = useSignal<SplitName>("validation");
  const sides = splitsOf(runs);
  const side = sides.includes(chosen.value) ? chosen.value : (sides.at(-1) ?? "train");
  const name = SPLITS[side].label;
  const lines = pins.map((pin, index) => ({ pin, band: (pin.summary.value ?? runs[index]).band }));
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
        {sides.length > 1 && (
          <Segmented
            label="Points that the curves score"
            value={side}
            choices={sides.map((value) => ({ value, ...SPLITS[value] }))}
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
