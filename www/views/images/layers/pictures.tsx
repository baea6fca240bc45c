// Maps and filters as small pictures, and the squares that are outlined on them.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { LayerPictures, WorkedCell } from "../../../../pkg/lean/spiral_lab.js";
import { imageSet, imageShift } from "../../../state/images.ts";
import { onArrow } from "../../controls/arrows.ts";
import { Select } from "../../controls/Select.tsx";
import { Pixels } from "../Pixels.tsx";
import { cellName, pixelsShown, rowAndColumn, sourceMap, sourceName } from "./cells.ts";
import "./layers.css";

type Square = [top: number, left: number, side: number];

export const mapCount = ({ maps, geometry }: LayerPictures): number => maps.height / geometry.output[1];

interface FrameProps {
  rows: number;
  columns: number;
  outline?: Square;
  children: ComponentChildren;
}

function Frame({ rows, columns, outline, children }: FrameProps) {
  const [top, left, side] = outline ?? [0, 0, 0];
  const [down, across] = [
    (cells: number) => `${(100 * cells) / rows}%`,
    (cells: number) => `${(100 * cells) / columns}%`,
  ];
  return (
    <span class="map-frame" style={{ aspectRatio: `${columns} / ${rows}` }}>
      {children}
      {outline && (
        <span
          class="outline"
          style={{ top: down(top), left: across(left), width: across(side), height: down(side) }}
        />
      )}
    </span>
  );
}

interface TileProps {
  layer: LayerPictures;
  of: "weights" | "maps";
  index: number;
  outline?: Square;
}

export function Tile({ layer, of, index, outline }: TileProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const image = layer[of];
  const [rows, columns] = [(image?.height ?? 0) / mapCount(layer), image?.width ?? 0];
  useLayoutEffect(() => {
    if (image) canvas.current?.getContext("2d")?.putImageData(image, 0, -index * rows);
  }, [image, index]);
  if (!image) return null;
  return (
    <Frame {...{ rows, columns, outline }}>
      <canvas ref={canvas} width={columns} height={rows} />
    </Frame>
  );
}

/** The chosen image, with the square that a cell depends on. */
export function InputImage({ cell }: { cell?: WorkedCell }) {
  const shape = imageSet.value?.shape ?? [1, 1, 1];
  return (
    <span class="input-image" role="img" aria-label="The chosen image">
      <Frame rows={shape[1]} columns={shape[2]} outline={cell?.seen}>
        <Pixels pixels={pixelsShown.value} shape={shape} shift={imageShift.value} />
      </Frame>
    </span>
  );
}

export const squareOf = ({ cell, geometry }: WorkedCell): Square => [...rowAndColumn(cell, geometry), 1];

/** The cell under the pointer, in the last picture of the element that the event is for. */
export function cellAt(event: MouseEvent, { geometry }: LayerPictures): number | undefined {
  const [, rows, columns] = geometry.output;
  const box = [...(event.currentTarget as Element).querySelectorAll("canvas")]
    .at(-1)
    ?.getBoundingClientRect();
  if (!box) return undefined;
  const row = Math.floor(((event.clientY - box.top) / box.height) * rows);
  const column = Math.floor(((event.clientX - box.left) / box.width) * columns);
  return row >= 0 && row < rows && column >= 0 && column < columns ? row * columns + column : undefined;
}

interface CellPickerProps {
  layer: LayerPictures;
  worked: WorkedCell;
  /** The cell that was last asked for, which `worked` may not show yet. */
  cell?: number;
  onPick(cell: number): void;
}

/** A large map, in which a click or the arrow keys choose a cell. */
export function CellPicker({ layer, worked, cell = worked.cell, onPick }: CellPickerProps) {
  const [, rows, columns] = worked.geometry.output;
  const onKeyDown = onArrow((across, down) => {
    const [row, column] = rowAndColumn(Math.min(cell, rows * columns - 1), worked.geometry);
    const within = (at: number, count: number) => Math.max(0, Math.min(at, count - 1));
    onPick(within(row + down, rows) * columns + within(column + across, columns));
  });
  return (
    <button
      type="button"
      class="cell-picker"
      aria-label={`Map ${worked.map + 1}, ${cellName(worked)}. The arrow keys choose another cell.`}
      onKeyDown={onKeyDown}
      onClick={(event) => onPick((event.detail > 0 ? cellAt(event, layer) : undefined) ?? cell)}
    >
      <Tile layer={layer} of="maps" index={worked.map} outline={squareOf(worked)} />
    </button>
  );
}

interface IndexSelectProps {
  label: string;
  about: string;
  indexes: number[];
  value: number;
  name(index: number): string;
  onChange(index: number): void;
}

export function IndexSelect({ label, about, indexes, value, name, onChange }: IndexSelectProps) {
  return (
    <Select
      {...{ label, about }}
      value={String(value)}
      choices={indexes.map((index) => ({ value: String(index), label: name(index), about }))}
      onChange={(choice) => onChange(Number(choice.value))}
    />
  );
}

export const upTo = (count: number): number[] => [...Array(count).keys()];

/** Absent for a layer with one input map. */
export function SourceSelect({ layer, count }: { layer: number; count: number }) {
  if (count < 2) return null;
  return (
    <IndexSelect
      label="Weights for"
      about="There is one square of weights for each map or color that comes in."
      indexes={upTo(count)}
      value={Math.min(sourceMap.value, count - 1)}
      name={(source) => sourceName(layer, source)}
      onChange={(source) => {
        sourceMap.value = source;
      }}
    />
  );
}
