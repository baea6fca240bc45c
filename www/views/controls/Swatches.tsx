// The pieces that legends are made of.

import { classColor, classShape, signedColor } from "../../draw/marks.ts";
import { palette } from "../../state/display.ts";

export function ClassMark({ index }: { index: number }) {
  return (
    <svg class="mark" viewBox="-1.6 -1.6 3.2 3.2" aria-hidden="true">
      <path d={classShape(index)} fill={classColor(palette.value, index)} />
    </svg>
  );
}

/** The diverging scale, with the values at its two ends. */
export function SignedScale({ low, high }: { low: string; high: string }) {
  const stops = [-1, 0, 1].map((value) => signedColor(palette.value, value));
  return (
    <span class="legend-item scale">
      {low}
      <span class="ramp" style={{ background: `linear-gradient(to right, ${stops})` }} />
      {high}
    </span>
  );
}
