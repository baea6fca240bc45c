import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useSize } from "../../draw/canvas.ts";
import { ticks } from "../../draw/ticks.ts";

/** Room for the labels, in CSS pixels. */
const MARGIN = { left: 52, right: 14, top: 6, bottom: 32 };

/** From a pair of values to pixels. */
export type Place = (x: number, y: number) => [number, number];

interface PlotProps {
  title: ComponentChildren;
  /** The plot in words. */
  summary: string;
  across: string;
  up: string;
  /** Both axes run over this. */
  range: [number, number];
  tickText: (value: number) => string;
  children: (place: Place) => ComponentChildren;
}

export const pathThrough = (points: [number, number][]): string => `M${points.join("L")}`;

/** One quantity against another of the same kind. */
export function Plot({ title, summary, across, up, range: [low, high], tickText, children }: PlotProps) {
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(frame).value;
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const share = (value: number) => Math.min(1, Math.max(0, (value - low) / (high - low)));
  const x = (value: number) => MARGIN.left + share(value) * (right - MARGIN.left);
  const y = (value: number) => bottom - share(value) * (bottom - MARGIN.top);
  return (
    <figure class="xy-plot">
      <figcaption>{title}</figcaption>
      <div ref={frame}>
        {width > 0 && (
          <svg role="img" aria-label={summary}>
            {ticks(low, high, Math.max(2, Math.min(width / 70, height / 40))).map((value) => (
              <g key={value}>
                <path
                  class="grid"
                  d={`M${MARGIN.left} ${y(value)}H${right}M${x(value)} ${MARGIN.top}V${bottom}`}
                />
                <text x={MARGIN.left - 4} y={y(value) + 4} text-anchor="end">
                  {tickText(value)}
                </text>
                <text x={x(value)} y={bottom + 14}>
                  {tickText(value)}
                </text>
              </g>
            ))}
            <text x={(MARGIN.left + right) / 2} y={height - 3}>
              {across}
            </text>
            <text transform={`translate(10 ${(MARGIN.top + bottom) / 2}) rotate(-90)`}>{up}</text>
            {children((across, up) => [x(across), y(up)])}
          </svg>
        )}
      </div>
    </figure>
  );
}
