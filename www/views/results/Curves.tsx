import { effect, type ReadonlySignal, useComputed, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type uPlot from "uplot";
import type { History } from "../../../pkg/lean/spiral_lab.js";
import { cssColor, inPixels, useSize } from "../../draw/canvas.ts";
import { createChart, drawRule } from "../../draw/chart.ts";
import { useQuery } from "../../engine/queries.ts";
import { fixed, percent, short, whole } from "../../format.ts";
import { dark, logScale } from "../../state/display.ts";
import { running, setup, status } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";

/** On a log scale, a loss of 0 is drawn here. */
const LOG_FLOOR = 1e-8;

interface ChartProps {
  title: string;
  history: ReadonlySignal<History | undefined>;
  measure: "loss" | "quality";
  log?: boolean;
  range?: uPlot.Scale.Range;
  write: (value: number) => string;
  tickText?: (value: number) => string;
}

function Chart({ title, history, measure, log, range, write, tickText }: ChartProps) {
  const ref = useRef<HTMLDivElement>(null);
  const size = useSize(ref).value;
  const markLefts = useSignal<number[]>([]);
  const sides = shows("test_scores") ? [0, 1] : [0];
  const pastStep = useComputed(() => {
    const { step, timeline } = status.value;
    return step < (timeline.at(-1) ?? 0) ? step : null;
  });

  useLayoutEffect(() => {
    if (!ref.current || size.width === 0) return;
    const [ink, accent, muted] = ["--ink", "--accent", "--muted"].map(cssColor);
    const series = [
      { stroke: ink },
      { stroke: accent, dash: [4, 3].map((length) => length * devicePixelRatio) },
    ];
    const decorate = (chart: uPlot) => {
      const marks = history.peek()?.marks ?? [];
      for (const { step } of marks) drawRule(chart, step, muted, [1, 3]);
      const past = pastStep.peek();
      if (past !== null) drawRule(chart, past, accent);
      const lefts = marks.map(({ step }) => chart.valToPos(step, "x", true) / devicePixelRatio);
      if (lefts.length > 0 || markLefts.peek().length > 0) markLefts.value = lefts;
    };
    const chart = createChart(ref.current, {
      size,
      series: series.slice(0, sides.length),
      log,
      range,
      tickText,
      decorate,
    });
    const stop = effect(() => {
      const samples = history.value?.samples ?? [];
      const drawn = (value: number | null) => (log && value !== null ? Math.max(value, LOG_FLOOR) : value);
      void pastStep.value;
      chart.setData([
        samples.map(({ step }) => step),
        ...sides.map((side) => samples.map((sample) => drawn(sample[measure][side]))),
      ]);
    });
    return () => {
      stop();
      chart.destroy();
    };
  }, [size, log, title, dark.value, sides.length]);

  const summary = useComputed(() => {
    const samples = running.value ? [] : (history.value?.samples ?? []);
    const [first, last] = [samples[0]?.[measure][0], samples.at(-1)?.[measure][0]];
    const course =
      first == null || last == null
        ? ""
        : ` For the training points it went from ${write(first)} to ${write(last)}.`;
    return `${title} at each step.${course}`;
  });

  return (
    <figure class="chart">
      <figcaption>
        {title} <span class="note">by step</span>
      </figcaption>
      <div class="chart-frame">
        <div ref={ref} class="chart-area" role="img" aria-label={summary} />
        <Marks history={history} lefts={markLefts} />
      </div>
    </figure>
  );
}

/** A handle on each line that marks a change, to point at for what it was. */
function Marks({ history, lefts }: { history: ChartProps["history"]; lefts: ReadonlySignal<number[]> }) {
  const marks = lefts.value.length > 0 ? (history.peek()?.marks ?? []) : [];
  return (
    <>
      {marks.map(({ step, label }, index) => (
        <span
          key={index}
          class="change-mark"
          role="img"
          aria-label={`Changed at step ${whole(step)}: ${label}`}
          data-tip={`Step ${whole(step)}: ${label}`}
          style={inPixels({ left: lefts.value[index] })}
        />
      ))}
    </>
  );
}

export function Curves() {
  const history = useQuery("history", [], { every: 80 });
  const fromZero: uPlot.Scale.Range = (_, __, high) => [0, 1.05 * (high || 1)];
  const isClasses = setup.value.task.classes > 0;
  return (
    <div class="curves">
      <Chart
        title="Loss"
        history={history}
        measure="loss"
        log={logScale.value}
        range={logScale.value ? undefined : fromZero}
        write={fixed}
      />
      <Chart
        key={isClasses}
        title={isClasses ? "Accuracy" : "R²"}
        history={history}
        measure="quality"
        range={[0, 1]}
        write={isClasses ? percent : fixed}
        tickText={isClasses ? (value) => percent(value, 0) : short}
      />
    </div>
  );
}
