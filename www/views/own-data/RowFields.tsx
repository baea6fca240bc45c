// A control for each column of a table, in the table's own units and words.

import { coordinate, short } from "../../format.ts";
import { setup } from "../../state/store.ts";
import { Select } from "../controls/Select.tsx";
import { Slider } from "../controls/Slider.tsx";
import type { Scale } from "../controls/scale.ts";
import { useFirstFew } from "./paging.tsx";
import { categoryIn, type Span } from "./spans.ts";

/** A typed number may lie far outside the table's own. */
const ANY_NUMBER = { min: -1e30, max: 1e30, whole: false };

/** Round numbers, a hundred to a thousand of them, between a column's limits. */
function columnScale([low, high]: [number, number]): Scale {
  const step = 10 ** Math.floor(Math.log10((high - low) / 100));
  return {
    positionOf: (value) => Math.min(1, Math.max(0, (value - low) / (high - low))),
    valueAt: (position) =>
      Number((Math.round((low + position * (high - low)) / step) * step).toPrecision(15)),
  };
}

interface RowFieldsProps {
  sources: Span[];
  /** A value for each of the data's columns. */
  row: number[];
  onChange: (row: number[]) => unknown;
}

export function RowFields({ sources, row, onChange }: RowFieldsProps) {
  const [shown, more] = useFirstFew(sources, "columns");
  const put = (start: number, values: number[]) => onChange(row.map((old, at) => values[at - start] ?? old));
  const field = (span: Span) => {
    const { name, start, categories } = span;
    const limits = setup.value.limits[start];
    const origin = setup.value.origins[start];
    const write = (value: number) =>
      origin ? coordinate(value, limits[1] - limits[0], 6, origin) : short(value, 6);
    return categories.length > 0 ? (
      <Select
        key={start}
        label={name}
        about={`One of the values of “${name}” in the table.`}
        value={String(categoryIn(row, span))}
        choices={categories.map((label, index) => ({ value: String(index), label, about: "" }))}
        onChange={({ value }) =>
          put(
            start,
            categories.map((_, index) => Number(index === Number(value))),
          )
        }
      />
    ) : (
      <Slider
        key={start}
        label={name}
        about={`In the table, “${name}” runs from ${write(limits[0])} to ${write(limits[1])}.`}
        value={origin + row[start]}
        text={write(row[start])}
        range={ANY_NUMBER}
        scale={columnScale([origin + limits[0], origin + limits[1]])}
        onChange={(value) => put(start, [value - origin])}
      />
    );
  };
  return (
    <div class="row-fields">
      {shown.map(field)}
      {more}
    </div>
  );
}
