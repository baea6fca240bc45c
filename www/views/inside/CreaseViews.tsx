// Where each neuron switches on: over the big picture, and layer by layer in the Inside tab.

import { type ReadonlySignal, useComputed, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Creases } from "../../../pkg/lean/spiral_lab.js";
import { blankContext, inPixels, type Size, useSize } from "../../draw/canvas.ts";
import { drawDots } from "../../draw/marks.ts";
import { useQuery } from "../../engine/queries.ts";
import { plural } from "../../format.ts";
import { palette, plane, view } from "../../state/display.ts";
import { creaseLayer, keepCreases } from "../../state/inside.ts";
import { setup } from "../../state/store.ts";
import { bound, Switch } from "../controls/Switch.tsx";
import { tip } from "../controls/Tooltip.tsx";
import { targetKind } from "./drawUntangling.ts";

/** In CSS pixels: the room between the small pictures, and for the name under each. */
const GAP = 10;
const NAME_HEIGHT = 22;
const MOST_DOTS = 300;

const useCreases = () => useQuery("creases", [plane.value, view.value], { share: 0.08 });
const colorOf = (layer: number) => (layer === 0 ? palette.value.line : palette.value.positive);

/** The one layer whose creases the big picture shows, if it still exists. */
function chosenLayer(): number | null {
  const layer = creaseLayer.value;
  return layer !== null && layer < setup.value.settings.hidden.length ? layer : null;
}

/** `lineCount` is the number of creases in the picture. Many are drawn fainter. */
function drawCreases(
  context: CanvasRenderingContext2D,
  creases: Creases,
  layer: number,
  lineCount: number,
  size: Size,
) {
  const { segments } = creases;
  context.beginPath();
  for (let at = 0; at < segments.length; at += 4) {
    context.moveTo(segments[at] * size.width, segments[at + 1] * size.height);
    context.lineTo(segments[at + 2] * size.width, segments[at + 3] * size.height);
  }
  context.save();
  Object.assign(context, {
    strokeStyle: colorOf(layer),
    globalAlpha: Math.min(0.8, 2.6 / Math.sqrt(lineCount)),
  });
  context.stroke();
  context.restore();
}

export function CreaseOverlay({ size }: { size: Size }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const layers = useCreases();
  useSignalEffect(() => {
    const context = blankContext(canvas.current, size);
    const chosen = chosenLayer();
    const shown = [...(layers.value ?? []).entries()].filter(([layer]) => (chosen ?? layer) === layer);
    const lineCount = shown.reduce((sum, [, { neurons }]) => sum + neurons, 0);
    for (const [layer, creases] of shown) if (context) drawCreases(context, creases, layer, lineCount, size);
  });
  return <canvas ref={canvas} class="creases" />;
}

interface TileProps {
  layer: number;
  side: number;
  layers: ReadonlySignal<Creases[] | undefined>;
  dots: ReadonlySignal<Float32Array | undefined>;
}

function Tile({ layer, side, layers, dots }: TileProps) {
  const below = useRef<HTMLCanvasElement>(null);
  const above = useRef<HTMLCanvasElement>(null);
  const size = { width: side, height: side };
  useSignalEffect(() => {
    const context = blankContext(below.current, size);
    if (context && dots.value)
      drawDots(context, dots.value, { view: view.value, size, palette: palette.value, target: targetKind() });
  });
  useSignalEffect(() => {
    const context = blankContext(above.current, size);
    const creases = layers.value?.[layer];
    if (context && creases) drawCreases(context, creases, layer, creases.neurons, size);
  });
  const isChosen = chosenLayer() === layer;
  return (
    <button
      type="button"
      class="crease-tile"
      aria-label={`Creases of layer ${layer + 1}`}
      aria-pressed={isChosen}
      onClick={() => {
        creaseLayer.value = isChosen ? null : layer;
      }}
      {...tip("Show only this layer's creases on the big picture.")}
    >
      <span class="inside-picture" style={inPixels(size)}>
        <canvas ref={below} />
        <canvas ref={above} />
      </span>
      <span class="legend-item">
        <span class="line-sample" style={{ color: colorOf(layer) }} />
        Layer {layer + 1}
      </span>
    </button>
  );
}

/** The side of the largest squares of which `count` fit. */
function tileSide(count: number, { width, height }: Size): number {
  const sides = Array.from({ length: count }, (_, index) => {
    const columns = index + 1;
    const rows = Math.ceil(count / (index + 1));
    return Math.min((width + GAP) / columns, (height + GAP) / rows - NAME_HEIGHT) - GAP;
  });
  return Math.floor(Math.max(0, ...sides));
}

function explanation(traced: number): string {
  const { hidden } = setup.value.settings;
  const bending = hidden.filter(({ activation }) => activation !== "linear");
  if (bending.length === 0) return "Linear neurons never switch on or off, so they leave no creases.";
  const total = bending.reduce((sum, { size, off }) => sum + size - off.length, 0);
  const what = bending.every(({ activation }) => activation.endsWith("relu"))
    ? "Each line is where one ReLU switches on. The network's scores can fold only along these creases."
    : "Each line is where one neuron's sum passes 0, which is where its activation turns.";
  const later =
    bending.length > 1 && plane.value.y !== null
      ? " A later layer's lines bend where they meet an earlier one's."
      : "";
  return what + later + (traced < total ? ` ${traced} of ${plural(total, "neuron")} are drawn.` : "");
}

export function CreasePanel() {
  if (setup.value.settings.hidden.length > 0) return <LayerCreases />;
  return <p class="note caption">Creases are made by hidden neurons, and this network has none.</p>;
}

function LayerCreases() {
  const frame = useRef<HTMLDivElement>(null);
  const { hidden } = setup.value.settings;
  const side = tileSide(hidden.length, useSize(frame).value);
  const layers = useCreases();
  const dots = useQuery("dots", [plane.value, false, MOST_DOTS], { every: Infinity });
  const traced = useComputed(() => layers.value?.reduce((sum, { neurons }) => sum + neurons, 0) ?? Infinity);
  return (
    <>
      <div ref={frame} class="crease-tiles" style={inPixels({ gap: GAP })}>
        {side > 0 &&
          hidden.map((_, layer) => <Tile key={`${layer} ${side}`} {...{ layer, side, layers, dots }} />)}
      </div>
      <Switch
        label="Keep on the big picture"
        about="Keep drawing the creases there while other views are open."
        {...bound(keepCreases)}
      />
      <p class="note caption">{explanation(traced.value)}</p>
    </>
  );
}
