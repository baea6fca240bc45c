import { effect, type ReadonlySignal, useComputed, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mark } from "../../../pkg/lean/spiral_lab.js";
import { cssColor, inPixels, useSize } from "../../draw/canvas.ts";
import { type Chart, drawChart, type Line } from "../../draw/chart.ts";
import type { Answer } from "../../engine/protocol.ts";
import { useQuery } from "../../engine/queries.ts";
import { fixed, percent, short, whole } from "../../format.ts";
import { dark, logScale } from "../../state/display.ts";
import { running, setup, status } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { ChartFigure } from "./ChartFigure.tsx";

interface CurveProps extends Pick<Chart, "log" | "top" | "tickText"> {
  title: string;
  curves: ReadonlySignal<Answer<"curves"> | undefined>;
  measure: "loss" | "quality";
  write: (value: number) => string;
}

type PlacedMarks = ReadonlySignal<(Mark & { left: number })[]>;

function Curve({ title, curves, measure, write, ...look }: CurveProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas).value;
  const placed = useSignal<PlacedMarks["value"]>([]);
  const pastStep = useComputed(() => {
    const { step, timeline } = status.value;
    return step < (timeline.at(-1) ?? 0) ? step : null;
  });

  useLayoutEffect(() => {
    const [ink, accent, muted, judging] = ["--ink", "--accent", "--muted", "--validation"].map(cssColor);
    return effect(() => {
      if (!curves.value) return;
      const { marks, best } = curves.value;
      const [steps, train, test, validation] = [curves.value.steps, ...curves.value[measure]].map((list) => [
        ...list,
      ]);
      const lines: Line[] = [{ steps, values: train, color: ink }];
      if (shows("test_scores")) lines.push({ steps, values: test, color: accent, dash: [4, 3] });
      if (validation.some(Number.isFinite))
        lines.push({ steps, values: validation, color: judging, ringAt: best ?? undefined });
      const rules = marks.map(({ step }) => ({ step, color: muted, dash: [1, 3] }));
      if (pastStep.value !== null) rules.push({ step: pastStep.value, color: accent, dash: [] });
      const leftOf = drawChart(canvas.current, { size, lines, rules, ...look });
      if (marks.length + placed.peek().length > 0) {
        placed.value = marks.map((mark) => ({ ...mark, left: leftOf(mark.step) }));
      }
    });
  }, [size, look.log, dark.value]);

  const summary = useComputed(() => {
    const values = running.value ? undefined : curves.value?.[measure][0].filter(Number.isFinite);
    const course = values?.length
      ? ` For the training points it went from ${write(values[0])} to ${write(values[values.length - 1])}.`
      : "";
    const best = running.value ? null : curves.value?.best;
    const lowest =
      best == null ? "" : ` A ring marks step ${whole(best)}, where the validation loss was lowest.`;
    return `${title} at each step.${course}${lowest}`;
  });

  return (
    <ChartFigure title={title} summary={summary} canvas={canvas}>
      <Marks placed={placed} />
    </ChartFigure>
  );
}

/** A handle on each line that marks a change, to point at for what it was. */
function Marks({ placed }: { placed: PlacedMarks }) {
  return (
    <>
      {placed.value.map(({ step, label, left }, index) => (
        <span
          key={index}
          class="change-mark"
          role="img"
          aria-label={`Changed at step ${whole(step)}: ${label}`}
          data-tip={`Step ${whole(step)}: ${label}`}
          style={inPixels({ left })}
        />
      ))}
    </>
  );
}

export function Curves() {
  const curves = useQuery("curves", [], { every: 80 });
  const isClasses = setup.value.task.classes > 0;
  return (
    <div class="curves">
      <Curve title="Loss" curves={curves} measure="loss" log={logScale.value} write={fixed} />
      <Curve
        key={isClasses}
        title={isClasses ? "Accuracy" : "R²"}
        curves={curves}
        measure="quality"
        top={1}
        write={isClasses ? percent : fixed}
        tickText={isClasses ? (value) => percent(value, 0) : short}
      />
    </div>
  );
}
