import { coordinate } from "../format.ts";

/** Round numbers from `low` to `high`: `count` of them at most, 1, 2 or 5 times a power of ten apart. */
export function ticks(low: number, high: number, count: number): number[] {
  const least = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(least));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.ceil(low / gap);
  return Array.from({ length: Math.floor(high / gap) - first + 1 }, (_, index) => (first + index) * gap);
}

/** The ticks of an axis that counts from `origin`, with their texts. True values are long, so few fit, and none at the ends. */
export function labeledTicks(
  [low, high]: [number, number],
  origin: number,
  count: number,
  write: (value: number) => string,
): [value: number, text: string][] {
  if (origin === 0) return ticks(low, high, count).map((value) => [value, write(value)]);
  const margin = (high - low) / 8;
  const values = ticks(origin + low + margin, origin + high - margin, 3).map((value) => value - origin);
  return values.map((value) => [value, coordinate(value, high - low, 4, origin)]);
}
