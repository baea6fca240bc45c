import { computed, type ReadonlySignal } from "@preact/signals";
import type { RefObject } from "preact";
import { cssColor, inPixels, useDrawing } from "../../draw/canvas.ts";
import { useQuery } from "../../engine/queries.ts";
import { dark, palette, pixelRatio, plane, probe, view } from "../../state/display.ts";
import type { Neuron } from "../../state/network.ts";
import { running, setup } from "../../state/store.ts";
import type { Block, Layout } from "./layout.ts";
import { drawScene } from "./scene.ts";
import { mostWires, type Wire } from "./wires.ts";

/** What one refresh of the maps may cost: while they move, and once they are still. */
const BUDGET = {
  moving: { side: 48, pixels: 2.5e5, multiplications: 5e7 },
  still: { side: 128, pixels: 1e6, multiplications: 3e8 },
};
/** A network with more parameters than this gets its maps at most ten times a second, to leave time for training. */
const LARGE = 10_000;

/** The side of a neuron's picture in pixels: as sharp as the screen, if the budget allows. */
function sideFor(blocks: Block[], scale: number, parameters: number, budget: typeof BUDGET.still): number {
  const tiles = blocks.reduce((sum, { count }) => sum + count, 0);
  const sharp = Math.max(...blocks.map(({ side }) => side)) * scale * pixelRatio.value;
  const affordable = Math.sqrt(Math.min(budget.pixels / tiles, budget.multiplications / parameters));
  return Math.max(4, Math.floor(Math.min(budget.side, sharp, affordable)));
}

/** The palette changes with the theme, and so do the others. */
const colors = computed(() => {
  const [rule, edge, muted, accent] = ["--rule", "--edge", "--muted", "--accent"].map(cssColor);
  return { palette: palette.value, rule, edge, muted, accent };
});

interface PictureProps {
  layout: ReadonlySignal<Layout>;
  /** How many CSS pixels one of the layout's takes. */
  scale: number;
  neuron: Neuron;
  /** Receives the wires on show. */
  wires: RefObject<Wire[]>;
}

/** The canvas with every tile and wire. */
export function Picture({ layout, scale, neuron, wires }: PictureProps) {
  const { blocks, width, height } = layout.value;
  const [first, ...rest] = blocks;
  const { parameters } = setup.value;
  const side = sideFor(rest, scale, parameters, running.value ? BUDGET.moving : BUDGET.still);
  const inputs = useQuery(
    "input_maps",
    [plane.value, view.value, sideFor([first], scale, 1, BUDGET.moving), dark.value, first.across],
    { every: Infinity },
  );
  const layers = useQuery(
    "layer_maps",
    [plane.value, view.value, side, dark.value, rest.map(({ across }) => across), mostWires(layout.value)],
    { every: parameters > LARGE ? 100 : 0, share: 0.08 },
  );
  const activity = useQuery("activity", probe.value && [plane.value, ...probe.value]);

  const canvas = useDrawing({ width: width * scale, height: height * scale }, (context) => {
    context.scale(scale, scale);
    Object.assign(context, {
      font: "11px Inter, system-ui, sans-serif",
      textAlign: "center",
      textBaseline: "middle",
    });
    wires.current = drawScene(
      { context, ...colors.value },
      {
        layout: layout.value,
        inputs: inputs.value,
        layers: layers.value,
        neuron: neuron.value,
        activity: activity.value,
      },
    );
  });

  // biome-ignore lint/a11y/noAriaHiddenOnFocusable: a canvas takes no focus; the buttons over it have the names
  return <canvas ref={canvas} class="neurons" style={inPixels({ width, height })} aria-hidden="true" />;
}
