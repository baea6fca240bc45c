import type { ReadonlySignal } from "@preact/signals";
import type { ComponentChildren, Ref } from "preact";

interface ChartFigureProps {
  title: string;
  /** The chart in words. */
  summary: string | ReadonlySignal<string>;
  canvas: Ref<HTMLCanvasElement>;
  children?: ComponentChildren;
}

/** A captioned canvas for `drawChart`. */
export function ChartFigure({ title, summary, canvas, children }: ChartFigureProps) {
  return (
    <figure class="chart">
      <figcaption>
        {title} <span class="note">by step</span>
      </figcaption>
      <div class="chart-frame">
        <canvas ref={canvas} class="chart-area" role="img" aria-label={summary} />
        {children}
      </div>
    </figure>
  );
}
