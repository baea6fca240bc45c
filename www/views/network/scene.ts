// Draws the whole diagram from the engine's latest answers.

import { classColor, signColor, toPixel } from "../../draw/marks.ts";
import type { Answer } from "../../engine/protocol.ts";
import { isCurve, type Point, probe, view } from "../../state/display.ts";
import { inputTiles, neuronAt, type Place, pointed, selected } from "../../state/network.ts";
import { setup } from "../../state/store.ts";
import { drawLabel, type Label } from "./labels.ts";
import { type Block, captionSpot, corner, type Layout } from "./layout.ts";
import { isOutput } from "./names.ts";
import { type DrawContext, drawBiases, drawPictures, drawStubs, fade, outline, strikeOut } from "./tiles.ts";
import { drawWire, fullWeight, placeLabels, placeWires, type Wire } from "./wires.ts";

export interface Scene {
  layout: Layout;
  inputs?: Answer<"input_maps">;
  layers?: Answer<"layer_maps">;
  /** The neuron whose wires stand out. */
  neuron?: Answer<"neuron">;
  /** At the probe. */
  activity?: Answer<"activity">;
}

/** Between two columns with at most this many wires, each has its weight printed on it. */
const MOST_PRINTED = 12;

/** The smallest tile that can carry a number. */
const LEAST_LABELED = 26;

/** How strongly each neuron of a column responds, from 0 to 1. */
function responses(values: Float32Array, column: number): Float32Array {
  const full = values.reduce((most, value) => Math.max(most, Math.abs(value)), isOutput(column) ? 1 : 1e-6);
  return values.map((value) => Math.abs(value) / full);
}

/** Gives the wires that it drew, for the pointer to find. */
export function drawScene(draw: DrawContext, scene: Scene): Wire[] {
  const { layout, inputs, layers = [], activity } = scene;
  const lit = activity?.map(({ values }, column) => responses(values, column));
  const { wires, labels, hasPrinted } = drawWires(draw, scene, lit);

  layout.blocks.forEach((block, column) => {
    const tiles = column === 0 ? inputs : layers[column - 1];
    const pictures = column === 0 ? inputTiles.value.map(({ picture }) => picture) : undefined;
    drawStubs(draw, block);
    if (tiles) drawPictures(draw, block, column, tiles, pictures);
    if (lit && activity?.[column]) drawActivity(draw, block, column, lit[column], activity[column].values);
    for (const index of setup.value.settings.hidden[column - 1]?.off ?? []) strikeOut(draw, block, index);
  });
  inputTiles.value.forEach(({ input }, index) => {
    if (input < 0) fade(draw, layout.blocks[0], index, 0.72);
  });

  const mark = (place: Partial<Place> | null, color: string, width: number) => {
    const block = layout.blocks[place?.column ?? -1];
    if (block && place?.index !== undefined) outline(draw, block, place.index, color, width);
  };
  if (pointed.value?.input === undefined) mark(pointed.value, draw.palette.line, 2);
  mark(selected.value, draw.accent, 3);

  layout.blocks.slice(1).forEach((block, layer) => {
    if (layers[layer]) drawBiases(draw, block, layers[layer].biases, block.side >= (hasPrinted ? 54 : 38));
  });
  for (const label of labels) drawLabel(draw.context, label, draw.palette, "weight");
  return wires;
}

function drawWires(
  { context, palette }: DrawContext,
  { layout, layers = [], neuron }: Scene,
  lit?: Float32Array[],
) {
  const wires: Wire[] = [];
  const labels: Label[] = [];
  const target = pointed.value;
  const biasSpots = layout.blocks
    .slice(1)
    .filter(({ hasCaptions }) => hasCaptions)
    .flatMap((block) => Array.from({ length: block.count }, (_, index) => captionSpot(block, index)));
  let hasPrinted = false;

  layers.forEach((layer, before) => {
    const column = before + 1;
    const inputs = before === 0 ? setup.value.inputs.length : layers[before - 1].biases.length;
    const count = inputs * layer.biases.length;
    const full = fullWeight(layer.wires, inputs);
    const usual = placeWires(layout, column, layer.wires, full);
    const printed =
      count <= MOST_PRINTED ? placeLabels(usual, layer.biases.length === 1 ? 0.5 : 0.8, biasSpots) : [];
    const isPrinted = printed.length === count;
    const isIncoming = neuron?.column === column;
    const list = isIncoming ? neuron.incoming : neuron?.column === before && neuron.outgoing;
    const own = list && !lit && !isPrinted ? placeWires(layout, column, list, full) : [];

    usual.forEach((wire, rank) => {
      // The last wires of the list fade, so that none appears suddenly as they change rank.
      const fading = count > usual.length ? Math.min(1, 3 * (1 - rank / usual.length)) : 1;
      const emphasis = lit?.[before]?.[wire.input] ?? (neuron && !isPrinted ? 0.1 : 1);
      const faintest = isPrinted ? 0.4 : 0.08;
      wire.opacity *= fading * (faintest + (1 - faintest) * emphasis);
    });
    const drawn = [...own, ...usual].reverse();
    const thickest = count <= MOST_PRINTED ? 4.5 : layout.gap < 30 ? 1.4 : 2.3;
    for (const wire of drawn) drawWire(context, wire, palette, thickest);
    const pointedWire = drawn.find(
      (wire) => column === target?.column && wire.index === target.index && wire.input === target.input,
    );
    if (pointedWire) drawWire(context, { ...pointedWire, opacity: 1, strength: 1 }, palette, thickest + 0.5);
    wires.push(...drawn);

    // One neuron's weights go on the tiles at their far ends, where there is no doubt whose they are.
    const far = layout.blocks[isIncoming ? before : column];
    const onTile = (wire: Wire) => ({
      at: labelSpot(far, isIncoming ? wire.from : wire.index),
      value: wire.weight,
    });
    if (isPrinted) labels.push(...printed);
    else if (own.length > 0 && far.side >= LEAST_LABELED) labels.push(...own.map(onTile));
    hasPrinted ||= isPrinted;
  });
  return { wires, labels, hasPrinted };
}

function labelSpot(block: Block, index: number): Point {
  const [left, top] = corner(block, index);
  return [left + block.side / 2, top + 8];
}

/** Rings the neurons that respond at the probe and dims the others. Large tiles also show the spot and the value. */
function drawActivity(
  draw: DrawContext,
  block: Block,
  column: number,
  lit: Float32Array,
  values: Float32Array,
): void {
  const { context, palette } = draw;
  const size = { width: block.side, height: block.side };
  const [x, y] = probe.value ? toPixel(probe.value, view.value, size) : [-1, -1];
  for (let index = 0; index < block.count; index++) {
    const neuron = column === 0 ? neuronAt({ column, index })?.index : index;
    if (neuron === undefined || neuron >= values.length) continue;
    const value = values[neuron];
    fade(draw, block, index, 0.85 * (1 - Math.sqrt(lit[neuron])));
    if (block.side < 16 || (value === 0 && block.kind !== "stack")) continue;

    context.globalAlpha = Math.sqrt(lit[neuron]);
    const ofClass = isOutput(column) && setup.value.task.outputs > 1 ? classColor(palette, index) : undefined;
    outline(draw, block, index, ofClass ?? signColor(palette, value), 2.5);
    context.globalAlpha = 1;
    const [left, top] = corner(block, index);
    context.fillStyle = palette.line;
    if (x >= 0 && x <= block.side && isCurve.value) context.fillRect(left + x - 0.5, top, 1, block.side);
    else if (Math.min(x, y) >= 0 && Math.max(x, y) <= block.side)
      context.fillRect(left + x - 1.5, top + y - 1.5, 3, 3);
    if (block.side >= LEAST_LABELED)
      drawLabel(context, { at: labelSpot(block, index), value }, palette, "value");
  }
}
