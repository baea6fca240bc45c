// From a table's own columns to the data's, where text has become one column for each of its values.

import type { Source } from "../../../pkg/lean/spiral_lab.js";
import { setup } from "../../state/store.ts";

export interface Span extends Source {
  /** The first of the data's columns that this source fills. */
  start: number;
}

export function spans(): Span[] {
  let next = 0;
  return setup.value.schema.sources.map((source) => {
    const start = next;
    next += Math.max(1, source.categories.length);
    return { ...source, start };
  });
}

/** The sources that are not wholly on the picture's axes. */
export function heldSpans(axes: (number | null)[]): Span[] {
  return spans().filter(({ start, categories }) => categories.length > 0 || !axes.includes(start));
}

export const categoryIn = (row: number[], { start, categories }: Span): number =>
  Math.max(
    0,
    categories.findIndex((_, index) => row[start + index] === 1),
  );
