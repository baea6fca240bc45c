// What the Network tab and the worked step share for images: the chosen cell, and the queries about it.

import { computed, signal } from "@preact/signals";
import type { Geometry, LayerPictures, WorkedCell } from "../../../../pkg/lean/spiral_lab.js";
import { useQuery } from "../../../engine/queries.ts";
import { dark } from "../../../state/display.ts";
import { chosenImage, imageSet, imageShift } from "../../../state/images.ts";
import { setup } from "../../../state/store.ts";

/** Counted from 0. The cells of a map are counted row by row. */
export interface CellPlace {
  layer: number;
  map: number;
  /** By default, the cell whose value counts most for the loss. */
  cell?: number;
}

/** The map that is open in the Network tab. The worked step follows it too. */
export const chosenCell = signal<CellPlace | null>(null);
export const pointedCell = signal<CellPlace | null>(null);
/** A filter has weights for each input map. Those for this map are shown. */
export const sourceMap = signal(0);

const FRESHNESS = { every: 150 };

/** Black until an image is chosen. */
export const pixelsShown = computed(() => {
  const size = imageSet.value?.shape.reduce((product, side) => product * side);
  return chosenImage.value?.pixels ?? new Uint8Array(size ?? 0);
});

export function usePictures(): LayerPictures[] | undefined {
  const args = [pixelsShown.value, imageShift.value, sourceMap.value, dark.value] as const;
  const pictures = useQuery("layer_pictures", [...args], FRESHNESS).value;
  // For a moment after a change, the answer may be about a network with other layers.
  return pictures?.slice(0, setup.value.settings.hidden.length + 1);
}

export function useCell(place: CellPlace | null, weight?: number, label?: number): WorkedCell | undefined {
  const [pixels, shift, source] = [pixelsShown.value, imageShift.value, sourceMap.value];
  const trueClass = chosenImage.value?.known?.label ?? label;
  const answer = useQuery(
    "worked_cell",
    place && [pixels, shift, [place.layer, place.map, source], place.cell, weight, trueClass],
    FRESHNESS,
  ).value;
  return answer && answer.layer === place?.layer ? answer : undefined;
}

export function rowAndColumn(cell: number, { output }: Geometry): [row: number, column: number] {
  return [Math.floor(cell / output[2]), cell % output[2]];
}

export function cellName({ cell, geometry }: WorkedCell): string {
  const [row, column] = rowAndColumn(cell, geometry);
  return `row ${row + 1}, column ${column + 1}`;
}

export function sourceName(layer: number, source: number): string {
  return layer > 0 ? `map ${source + 1}` : (["red", "green", "blue"][source] ?? `channel ${source + 1}`);
}
