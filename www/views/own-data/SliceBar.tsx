// The picture of a table is a slice through two of its columns. This row chooses the slice.

import { batch, computed } from "@preact/signals";
import { plane, probe, slice, zoomed } from "../../state/display.ts";
import { setup } from "../../state/store.ts";
import { Button } from "../controls/Button.tsx";
import { Menu } from "../controls/Menu.tsx";
import { Select } from "../controls/Select.tsx";
import { Bar } from "./Bar.tsx";
import { RowFields } from "./RowFields.tsx";
import { heldSpans, type Span, spans } from "./spans.ts";
import { TableMenu } from "./TableMenu.tsx";
import "./dialogs.css";

const MOST_TEXT_AXES = 20;
/** With more columns, that many axes for each would take the page seconds to list. */
const MANY_SOURCES = 200;

/** Choosing the other axis's column swaps the two. */
function setAxis(axis: "x" | "y", column: number): void {
  const now = plane.value;
  const other = axis === "x" ? "y" : "x";
  batch(() => {
    slice.value = { ...now, [other]: now[other] === column ? now[axis] : now[other], [axis]: column };
    zoomed.value = null;
    probe.value = null;
  });
}

function hold(held: number[]): void {
  slice.value = { ...plane.value, held };
}

/** Every number column, and the first values of each text column, which are 0 or 1. */
const axisChoices = computed(() => {
  const sources = spans();
  const most = sources.length > MANY_SOURCES ? 2 : MOST_TEXT_AXES;
  return sources
    .flatMap(({ start, categories }) =>
      Array.from({ length: Math.min(categories.length, most) || 1 }, (_, index) => start + index),
    )
    .map((column) => ({ value: String(column), label: setup.value.columns[column], about: "" }));
});

function Axis({ axis, label, about }: { axis: "x" | "y"; label: string; about: string }) {
  return (
    <Select
      {...{ label, about }}
      value={String(plane.value[axis])}
      choices={axisChoices.value}
      onChange={({ value }) => setAxis(axis, Number(value))}
    />
  );
}

function Others({ sources }: { sources: Span[] }) {
  const { held, x, y } = plane.value;
  const usual = setup.value.plane.held;
  const isMoved = held.some((value, column) => value !== usual[column] && column !== x && column !== y);
  return (
    <Menu
      label={isMoved ? "Others (moved)" : "Others"}
      about="The shading holds every other column at one value. See those values, and move them."
    >
      <div class="stack held">
        <p class="note">
          The shading holds the other columns at these values: at first, the average number or the most common
          text. Each dot has values of its own, so it can be right and still lie on another color.
        </p>
        <RowFields sources={sources} row={held} onChange={hold} />
        <Button look="link" disabled={!isMoved} onClick={() => hold(usual)}>
          Back to the averages
        </Button>
      </div>
    </Menu>
  );
}

export function SliceBar() {
  const { x, y } = plane.value;
  const others = heldSpans([x, y]);
  return (
    <Bar kind="table" label="Slice through the table">
      {y !== null && (
        <>
          <Axis axis="x" label="Across" about="The column that runs from left to right." />
          <Axis axis="y" label="Up" about="The column that runs from bottom to top." />
        </>
      )}
      <TableMenu />
      {others.length > 0 && setup.value.columns.length > 2 && <Others sources={others} />}
    </Bar>
  );
}
