// Draws the whole diagram from the engine's latest answers.

import { toPixel } from "../../draw/marks.ts";
import type { Answer } from "../../engine/protocol.ts";
import { isCurve, probe, view } from "../../state/display.ts";
import { inputTiles, neuronAt, type Place, pointed, selected } from "../../state/network.ts";
import { setup } from "../../state/store.ts";
import { type Block, corner, type Layout } from "./layout.ts";
import { isOutput } from "./names.ts";
import { drawBiases, drawPictures, drawStubs, outline, type Pen, strikeOut, veil } from "./tiles.ts";
import { drawLabel, drawWire, fullWeight, MOST_WIRES, placeLabels, placeWires, type Wire } from "./wires.ts";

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

/** How strongly each neuron of a column responds, from 0 to 1. */
function responses(values: Float32Array, column: number): Float32Array {
  const full = values.reduce((most, value) => Math.max(most, Math.abs(value)), isOutput(column) ? 1 : 1e-6);
  return values.map((value) => Math.abs(value) / full);
}

/** Gives the wires that it drew, for the pointer to find. */
export function drawScene(pen: Pen & { accent: string }, scene: Scene): Wire[] {
  const { layout, inputs, layers = [] } = scene;
  const lit = scene.activity?.map(({ values }, column) => responses(values, column));
  const { wires, labels } = drawWires(pen, scene, lit);

  layout.blocks.forEach((block, column) => {
    const sheet = column === 0 ? inputs : layers[column - 1];
    const pictures = column === 0 ? inputTiles.value.map(({ picture }) => picture) : undefined;
    drawStubs(pen, block);
    if (sheet) drawPictures(pen, block, column, sheet, pictures);
    if (lit?.[column]) drawActivity(pen, block, column, lit[column], scene.activity?.[column].values);
    for (const index of setup.value.settings.hidden[column - 1]?.off ?? []) strikeOut(pen, block, index);
  });
  inputTiles.value.forEach(({ input }, index) => {
    if (input < 0) veil(pen, layout.blocks[0], index, 0.72);
  });

  const mark = (place: Partial<Place> | null, color: string, width: number) => {
    const block = layout.blocks[place?.column ?? -1];
    if (block && place?.index !== undefined) outline(pen, block, place.index, color, width);
  };
  if (pointed.value?.input === undefined) mark(pointed.value, pen.palette.line, 2);
  mark(selected.value, pen.accent, 3);

  layout.blocks.slice(1).forEach((block, layer) => {
    if (layers[layer]) drawBiases(pen, block, layers[layer].biases, block.width + layout.gap);
  });
  for (const [wire, spot] of labels) drawLabel(pen.context, wire.weight, spot, pen.palette);
  return wires;
}

function drawWires({ context, palette }: Pen, { layout, layers = [], neuron }: Scene, lit?: Float32Array[]) {
  const [wires, labels]: [Wire[], [Wire, [number, number]][]] = [[], []];
  const aim = pointed.value;
  const isAimedAt = (wire: Wire) =>
    wire.column === aim?.column && wire.index === aim.index && wire.input === aim.input;

  layers.forEach((layer, before) => {
    const column = before + 1;
    const inputs = before === 0 ? setup.value.inputs.length : layers[before - 1].biases.length;
    const [count, full] = [inputs * layer.biases.length, fullWeight(layer.wires, inputs)];
    const usual = placeWires(layout, column, layer.wires, full);
    const list = neuron?.column === column ? neuron.incoming : neuron?.column === before && neuron.outgoing;
    const own = list && !lit ? placeWires(layout, column, list, full) : [];

    const printed = placeLabels(count <= MOST_PRINTED ? usual : [], [0.72, 0.28, 0.6, 0.4, 0.85, 0.15, 0.5]);
    const isSmall = count <= MOST_PRINTED && printed.size === usual.length;
    const thickest = count <= MOST_PRINTED ? 5 : layout.gap < 30 ? 1.5 : 2.8;
    // The weakest of a selection fade out, so that wires do not pop in and out as they change rank.
    const fading = (rank: number) =>
      count > MOST_WIRES ? Math.min(1, (3 * (usual.length - rank)) / usual.length) : 1;
    const emphasis = (wire: Wire) => lit?.[before]?.[wire.input] ?? (neuron && !isSmall ? 0.1 : 1);
    usual.forEach((wire, rank) => {
      wire.opacity *= fading(rank) * (0.08 + 0.92 * emphasis(wire));
    });

    const drawn = [...usual.toReversed(), ...(isSmall ? [] : own.toReversed())];
    for (const wire of drawn) drawWire(context, wire, palette, thickest);
    const target = drawn.find(isAimedAt);
    if (target)
      drawWire(
        context,
        { ...target, opacity: 1, strength: Math.max(0.5, target.strength) },
        palette,
        thickest + 1,
      );
    wires.push(...drawn);

    // A neuron's wires fan out, so there is most room for their numbers at the far end.
    const isIncoming = neuron?.column === column;
    const isLegible = layout.blocks[isIncoming ? before : column]?.kind !== "mosaic";
    if (isSmall) labels.push(...printed);
    else if (target) labels.push(...placeLabels([target], [0.5]));
    else if (isLegible) labels.push(...placeLabels(own, isIncoming ? [0, 0.4] : [1, 0.6]));
  });
  return { wires, labels };
}

/** Dims the neurons that are quiet at the probe. Large tiles also show the spot and the value there. */
function drawActivity(
  pen: Pen,
  block: Block,
  column: number,
  lit: Float32Array,
  values?: Float32Array,
): void {
  const { context, palette } = pen;
  const size = { width: block.side, height: block.side };
  const [x, y] = probe.value ? toPixel(probe.value, view.value, size) : [-1, -1];
  for (let index = 0; index < block.count; index++) {
    const neuron = column === 0 ? neuronAt({ column, index })?.index : index;
    if (neuron === undefined || !values || neuron >= values.length) continue;
    veil(pen, block, index, 0.85 * (1 - Math.sqrt(lit[neuron])));
    if (block.side < 20 || x < 0 || x > block.side) continue;
    const [left, top] = corner(block, index);
    context.fillStyle = palette.line;
    if (isCurve.value) context.fillRect(left + x - 0.5, top, 1, block.side);
    else context.fillRect(left + x - 1.5, top + Math.min(block.side, Math.max(0, y)) - 1.5, 3, 3);
    const height = y > block.side / 2 ? 8 : block.side - 8;
    if (block.side >= 30) drawLabel(context, values[neuron], [left + block.side / 2, top + height], palette);
  }
}
