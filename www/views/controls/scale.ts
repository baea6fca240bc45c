// Maps a slider's position, from 0 to 1, to a round value and back.

import type { Range } from "../../../pkg/lean/spiral_lab.js";

export interface Scale {
  valueAt(position: number): number;
  positionOf(value: number): number;
}

const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));

export function linearScale({ min, max }: Range, step: number): Scale {
  return {
    valueAt: (position) =>
      clamp(Number((Math.round((min + position * (max - min)) / step) * step).toFixed(6)), min, max),
    positionOf: (value) => (max > min ? clamp((value - min) / (max - min), 0, 1) : 1),
  };
}

/** For a range from 0, the slider's far left is 0 and the logarithmic part starts at `least`. */
export function logScale({ min, max, whole }: Range, least = min): Scale {
  const start = least > min ? 0.04 : 0;
  const span = Math.log(max / least) || 1;
  return {
    valueAt(position) {
      if (position < start / 2) return min;
      if (position >= 1) return max;
      const exact = least * Math.exp((span * Math.max(0, position - start)) / (1 - start));
      return clamp(whole && exact < 1000 ? Math.round(exact) : Number(exact.toPrecision(2)), least, max);
    },
    positionOf: (value) =>
      value < least ? 0 : clamp(start + ((1 - start) * Math.log(value / least)) / span, 0, 1),
  };
}

/** The values of a list, evenly spaced. */
export function listScale(values: number[]): Scale {
  const last = values.length - 1;
  return {
    valueAt: (position) => values[Math.round(position * last)],
    positionOf(value) {
      const index = values.findLastIndex((entry) => entry <= value);
      return last > 0 ? Math.max(0, index) / last : 1;
    },
  };
}
