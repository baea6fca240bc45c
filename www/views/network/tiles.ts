// Draws a column's tiles: the pictures from the engine, their frames, and each neuron's bias.

import type { Palette } from "../../../pkg/lean/spiral_lab.js";
import { showImage, stroke } from "../../draw/canvas.ts";
import { signColor } from "../../draw/marks.ts";
import { compact } from "./labels.ts";
import { type Block, captionSpot, corner } from "./layout.ts";

export interface DrawContext {
  context: CanvasRenderingContext2D;
  palette: Palette;
  /** Colors of the style sheet. */
  rule: string;
  edge: string;
  accent: string;
  muted: string;
}

/** Square pictures in reading order. */
export interface TileImage {
  image: ImageData;
  side: number;
}

/** Tiles smaller than this have no room for a frame or a bias. */
const LEAST_DETAILED = 13;
/** Lines between tiles smaller than this would hide too much of them. */
const LEAST_RULED = 5;

/** Pixels can be scaled only from a canvas. Each column reuses its own. */
const sources: HTMLCanvasElement[] = [];
const copied = new WeakSet<ImageData>();

function source(image: ImageData, column: number): HTMLCanvasElement {
  sources[column] ??= document.createElement("canvas");
  if (!copied.has(image)) showImage(sources[column], image);
  copied.add(image);
  return sources[column];
}

export function drawPictures(
  draw: DrawContext,
  block: Block,
  column: number,
  tiles: TileImage,
  pictures?: number[],
): void {
  const { context } = draw;
  const { image, side } = tiles;
  const canvas = source(image, column);
  const across = image.width / side;
  if (block.side < LEAST_DETAILED && block.kind === "mosaic") {
    drawMosaic(draw, block, canvas);
    return;
  }
  context.beginPath();
  for (let index = 0; index < block.count; index++) {
    const [left, top] = corner(block, index);
    const picture = pictures?.[index] ?? index;
    const [x, y] = [(picture % across) * side, Math.floor(picture / across) * side];
    context.drawImage(canvas, x, y, side, side, left, top, block.side, block.side);
    context.rect(left + 0.5, top + 0.5, block.side - 1, block.side - 1);
  }
  stroke(context, draw.edge, 1);
}

/** Thousands of tiles are drawn as one image with a grid over it. */
function drawMosaic({ context, rule, edge }: DrawContext, block: Block, canvas: HTMLCanvasElement): void {
  const { left, top, width, height, step } = block;
  context.drawImage(canvas, left - 0.5, top - 0.5, width + 1, height + 1);
  if (block.side >= LEAST_RULED) {
    context.fillStyle = rule;
    for (let x = left - 1; x <= left + width; x += step[0]) context.fillRect(x, top - 1, 1, height + 2);
    for (let y = top - 1; y <= top + height; y += step[1]) context.fillRect(left - 1, y, width + 2, 1);
  }
  context.beginPath();
  context.rect(left - 0.5, top - 0.5, width + 1, height + 1);
  stroke(context, edge, 1);
}

/** In a zigzag, a short line leads each tile's wires past its neighbors. */
export function drawStubs({ context, edge }: DrawContext, block: Block): void {
  if (block.kind !== "zigzag") return;
  context.fillStyle = edge;
  for (let index = 0; index < block.count; index++) {
    context.fillRect(block.left, Math.floor(corner(block, index)[1] + block.side / 2 - 0.5), block.width, 1);
  }
}

/** Fades a tile toward the background by `share`. */
export function fade({ context, palette }: DrawContext, block: Block, index: number, share: number): void {
  const [left, top] = corner(block, index);
  const frame = block.side < LEAST_DETAILED ? 0 : 0.5;
  context.fillStyle = palette.background;
  context.globalAlpha = share;
  context.fillRect(left + frame, top + frame, block.side - 2 * frame, block.side - 2 * frame);
  context.globalAlpha = 1;
}

export function strikeOut({ context, muted }: DrawContext, block: Block, index: number): void {
  const [left, top] = corner(block, index);
  context.beginPath();
  context.moveTo(left + 1, top + block.side - 1);
  context.lineTo(left + block.side - 1, top + 1);
  stroke(context, muted, 1);
}

export function outline(
  { context }: DrawContext,
  block: Block,
  index: number,
  color: string,
  width: number,
): void {
  const [left, top] = corner(block, index);
  const outset = width / 2 - 1;
  context.beginPath();
  context.rect(left - outset, top - outset, block.side + 2 * outset, block.side + 2 * outset);
  stroke(context, color, width);
}

/** A dot in each tile's corner, filled as far as the bias is large, and the number where it fits. */
export function drawBiases(draw: DrawContext, block: Block, biases: Float32Array, hasName: boolean): void {
  const { context, palette } = draw;
  if (block.side < LEAST_DETAILED || biases.length !== block.count) return;
  const full = biases.reduce((most, bias) => Math.max(most, Math.abs(bias)), 1);
  const radius = Math.min(5.5, Math.max(2.5, block.side / 8));
  const disc = (x: number, y: number, size: number, color: string) => {
    context.beginPath();
    context.arc(x, y, size, 0, 2 * Math.PI);
    context.fillStyle = color;
    context.fill();
  };
  biases.forEach((bias, index) => {
    const [left, top] = corner(block, index);
    const [x, y] = [left + radius - 1, top + block.side - radius + 1];
    disc(x, y, radius + 0.6, draw.edge);
    disc(x, y, radius, palette.background);
    const fill = Math.sqrt(Math.abs(bias) / full);
    disc(x, y, (radius - 0.5) * fill, signColor(palette, bias));
    if (!block.hasCaptions) return;
    context.fillStyle = draw.muted;
    const number = compact(bias);
    context.fillText(hasName ? `bias ${number}` : number, ...captionSpot(block, index));
  });
}
