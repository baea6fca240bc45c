// Where every tile goes, in CSS pixels. A column is one stack of tiles while they fit, then a
// zigzag, which still gives each neuron a height of its own for its wires, and then a mosaic.

import type { Size } from "../../draw/canvas.ts";
import type { Point } from "../../state/display.ts";
import type { Place } from "../../state/network.ts";

/** Room for a hidden layer's − and + buttons, and for the names beside the first and last column. */
export interface Room {
  slot: number;
  left: number;
  right: number;
}

export interface Block extends Size {
  kind: "stack" | "zigzag" | "mosaic";
  count: number;
  left: number;
  top: number;
  /** Of a tile. */
  side: number;
  /** Tiles in a row. */
  across: number;
  /** From one tile to the next in a row, and from one row to the next. */
  step: Point;
  /** Whether there is room for a number under each tile. */
  hasCaptions: boolean;
}

export interface Layout extends Size {
  blocks: Block[];
  /** Between the columns. */
  gap: number;
}

const LEAST_GAP = 14;
const UNNAMED_MARGIN = 20;
/** A diagram scrolls sideways rather than have a mosaic finer than this. */
const LEAST_STEP = 4;
/** Height for a number under a tile. */
const CAPTION = 16;

type Shape = Omit<Block, "left" | "top" | "hasCaptions">;

function stack(count: number, height: number, largest: number): Shape {
  const step = Math.min(Math.floor(height / count), Math.round(2.4 * largest));
  const spacing = step >= 36 + CAPTION ? CAPTION + 4 : Math.max(3, Math.round(step / 6));
  const side = Math.min(largest, step - spacing);
  return {
    kind: "stack",
    count,
    side,
    across: 1,
    step: [0, step],
    width: side,
    height: (count - 1) * step + side,
  };
}

function zigzag(count: number, room: Size, largest: number): Shape {
  const half = Math.floor(room.height / (count + 1));
  const side = Math.min(largest, 2 * half - 6, Math.floor((room.width - 4) / 2));
  const [width, height] = [2 * side + 4, (count - 1) * half + side];
  return { kind: "zigzag", count, side, across: 2, step: [side + 4, 2 * half], width, height };
}

function mosaic(count: number, room: Size): Shape {
  let across = Math.ceil(count / Math.floor(room.height / LEAST_STEP));
  let step = LEAST_STEP;
  let best = 0;
  for (let tiles = 1; tiles * LEAST_STEP <= room.width; tiles++) {
    const fitting = Math.floor(Math.min(32, room.width / tiles, room.height / Math.ceil(count / tiles)));
    // Large tiles may be up to a sixth smaller if that fills the last row.
    const score = count % tiles === 0 && fitting >= 14 ? 1.2 * fitting : fitting;
    if (fitting < LEAST_STEP || score <= best) continue;
    across = tiles;
    step = fitting;
    best = score;
  }
  const side = step - (step >= 16 ? 2 : 1);
  const [width, height] = [across, Math.ceil(count / across)].map((tiles) => (tiles - 1) * step + side);
  return { kind: "mosaic", count, side, across, step: [step, step], width, height };
}

/**
 * `isNamed` columns stay one stack for longer, so that their names fit beside them.
 * Any wider than `room.limit`, and the diagram would scroll.
 */
function shape(count: number, room: Size & { limit: number }, largest: number, isNamed: boolean): Shape {
  const single = stack(count, room.height, Math.min(largest, room.width));
  if (single.side >= (isNamed ? 11 : 28)) return single;
  const double = zigzag(count, room, largest);
  if (single.side >= Math.max(14, double.side - 4)) return single;
  // A mosaic's wires reach only its edge, so they need less room.
  const grid = mosaic(count, { ...room, width: Math.min(room.limit, 1.1 * room.width) });
  return !isNamed && double.side >= Math.max(14, Math.min(20, grid.side - 3)) ? double : grid;
}

export function arrange(sizes: number[], { width, height }: Size, room: Room): Layout {
  const last = sizes.length - 1;
  const share = (width - room.left - room.right) / sizes.length;
  const largest = Math.round(Math.max(24, Math.min(Math.max(64, height / 6), 0.44 * share)));
  const tall = height - 4;
  const end = (count: number) =>
    shape(count, { width: Math.max(24, 0.7 * share), height: tall, limit: Infinity }, largest, true);
  const [first, final] = [end(sizes[0]), end(sizes[last])];

  // A mosaic has no names beside it.
  const before = first.kind === "mosaic" ? UNNAMED_MARGIN : room.left;
  const after = final.kind === "mosaic" ? UNNAMED_MARGIN : room.right;
  const spare = width - before - after - first.width - final.width;
  const widest = Math.max(room.slot - LEAST_GAP, (0.66 * spare) / (last - 0.66));
  const limit = Math.max(room.slot - LEAST_GAP, (spare - last * LEAST_GAP) / (last - 1));
  const hidden = sizes
    .slice(1, last)
    .map((count) => shape(count, { width: widest, height: tall, limit }, largest, false));
  const widths = hidden.map((block) => Math.max(block.width, room.slot - LEAST_GAP));
  const gap = Math.max(LEAST_GAP, (spare - widths.reduce((sum, part) => sum + part, 0)) / last);

  let left = before;
  const blocks = [first, ...hidden, final].map((block, column) => {
    const taken = widths[column - 1] ?? block.width;
    const hasCaptions =
      block.kind === "stack" && block.step[1] - block.side >= CAPTION && block.side + gap / 2 >= 40;
    const top = Math.round((height - block.height - (hasCaptions ? CAPTION : 0)) / 2);
    const placed = { ...block, hasCaptions, top, left: Math.round(left + (taken - block.width) / 2) };
    left += taken + gap;
    return placed;
  });
  return { blocks, gap, height, width: Math.max(width, Math.round(left - gap + after)) };
}

/** A tile's top left corner. */
export function corner({ kind, left, top, across, step }: Block, index: number): Point {
  const row = kind === "zigzag" ? index / 2 : Math.floor(index / across);
  return [left + (index % across) * step[0], top + row * step[1]];
}

/** The middle of the number under a tile. */
export function captionSpot(block: Block, index: number): Point {
  const [left, top] = corner(block, index);
  return [left + block.side / 2, top + block.side + CAPTION / 2 + 2];
}

/** The tile at a point. The narrow gaps count as tile, so that the big picture does not flicker. */
export function tileAt({ blocks }: Layout, [x, y]: Point): Place | null {
  const column = blocks.findIndex((block) => x >= block.left - 3 && x <= block.left + block.width + 3);
  const block = blocks[column];
  for (let index = 0; index < block?.count; index++) {
    const [left, top] = corner(block, index);
    const reach = block.side / 2 + (block.kind === "mosaic" ? (block.step[0] - block.side) / 2 : 4);
    const [dx, dy] = [x - left - block.side / 2, y - top - block.side / 2];
    if (Math.abs(dx) <= reach && Math.abs(dy) <= reach) return { column, index };
  }
  return null;
}

/** The tile that a key leads to, if the key moves at all. */
export function neighbor({ blocks }: Layout, { column, index }: Place, key: string): Place | undefined {
  const { kind, count, across } = blocks[column];
  const row = kind === "mosaic" ? across : 1;
  const within = (to: number) => ({ column, index: to >= 0 && to < count ? to : index });
  if (key === "ArrowUp" || key === "ArrowDown") return within(index + (key === "ArrowUp" ? -row : row));
  if (key === "Home" || key === "End") return within(key === "Home" ? 0 : count - 1);
  if (key !== "ArrowLeft" && key !== "ArrowRight") return undefined;

  const move = key === "ArrowLeft" ? -1 : 1;
  const isSameRow = Math.floor((index + move) / row) === Math.floor(index / row);
  if (isSameRow && index + move < count) return within(index + move);
  const next = blocks[column + move];
  if (!next) return within(index);
  const level = Math.floor(((index + 0.5) / count) * next.count);
  const nextRow = next.kind === "mosaic" ? next.across : 1;
  const edge = level - (level % nextRow) + (move < 0 ? nextRow - 1 : 0);
  return { column: column + move, index: Math.min(edge, next.count - 1) };
}
