// A button over each tile, for keyboards and screen readers. Together they are one tab stop.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { inPixels } from "../../draw/canvas.ts";
import { toggleFeature } from "../../state/actions.ts";
import { inputTiles, type Place, point, select, selected } from "../../state/network.ts";
import { known } from "../../state/store.ts";
import { ClassMark } from "../controls/Swatches.tsx";
import { tip } from "../controls/Tooltip.tsx";
import { corner, type Layout, neighbor } from "./layout.ts";
import { classOfOutput, isOff, isOutput, neuronName, outputName } from "./names.ts";

export function isSelected({ column, index }: Place): boolean {
  return selected.value?.column === column && selected.value.index === index;
}

/** A click turns a feature on or off, and opens or closes anything else. */
export function press(place: Place): void {
  const tile = place.column === 0 ? inputTiles.value[place.index] : undefined;
  if (tile?.feature) toggleFeature(tile.feature, tile.name);
  else select(isSelected(place) && place.input === undefined ? null : place);
}

function SideName({ column, index }: Place) {
  if (column === 0) {
    // A table's categories are named like "Place = Park", and differ only at the end.
    const [name, ...category] = inputTiles.value[index].name.split(/(?= = )/);
    return (
      <span class="side-name input-name">
        <span>{name}</span>
        {category.length > 0 && <span>{category}</span>}
      </span>
    );
  }
  if (!isOutput(column)) return null;
  const mark = classOfOutput(index);
  return (
    <span class="side-name output-name">
      {mark !== undefined && <ClassMark index={mark} />}
      <span>{outputName(index)}</span>
    </span>
  );
}

export function Neurons({ layout }: { layout: Layout }) {
  const wanted = useSignal<Place>({ column: 0, index: 0 });
  const column = Math.min(wanted.value.column, layout.blocks.length - 1);
  const cursor = { column, index: Math.min(wanted.value.index, layout.blocks[column].count - 1) };

  const current = useRef<HTMLButtonElement>(null);
  const takesFocus = useRef(false);
  useLayoutEffect(() => {
    if (takesFocus.current) current.current?.focus();
    takesFocus.current = false;
  });
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") select(null);
    const next = neighbor(layout, cursor, event.key);
    if (!next) return;
    event.preventDefault();
    takesFocus.current = true;
    wanted.value = next;
  };

  const button = (place: Place) => {
    const block = layout.blocks[place.column];
    const [left, top] = corner(block, place.index);
    const feature = place.column === 0 ? inputTiles.value[place.index].feature : undefined;
    const isCursor = place.column === cursor.column && place.index === cursor.index;
    return (
      <button
        key={`${place.column} ${place.index}`}
        ref={(element) => {
          if (isCursor && element) current.current = element;
        }}
        type="button"
        class="neuron"
        style={inPixels({ left, top, width: block.side, height: block.side })}
        tabIndex={isCursor ? 0 : -1}
        aria-label={neuronName(place) + (!feature && isOff(place) ? ", switched off" : "")}
        aria-pressed={feature ? !isOff(place) : undefined}
        aria-expanded={feature ? undefined : isSelected(place)}
        onKeyDown={onKeyDown}
        onFocus={({ currentTarget }) => {
          wanted.value = place;
          if (currentTarget.matches(":focus-visible")) point(place);
        }}
        onClick={() => press(place)}
        {...tip(known.value.features.find(({ value }) => value === feature)?.about)}
      >
        {block.kind === "stack" && <SideName {...place} />}
      </button>
    );
  };

  // A mosaic has only the button that the cursor is on, or else its first.
  return layout.blocks.flatMap(({ kind, count }, column) =>
    kind === "mosaic"
      ? button(column === cursor.column ? cursor : { column, index: 0 })
      : Array.from({ length: count }, (_, index) => button({ column, index })),
  );
}
