import { useComputed } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { inPixels, useSize } from "../../draw/canvas.ts";
import { plural } from "../../format.ts";
import type { Point } from "../../state/display.ts";
import { isEnlarged } from "../../state/layout.ts";
import {
  inputTiles,
  isTable,
  type Neuron,
  type Place,
  point,
  pointed,
  select,
  selected,
  sizes,
} from "../../state/network.ts";
import { setup } from "../../state/store.ts";
import { listeners } from "../listeners.ts";
import { Headings } from "./Headings.tsx";
import { arrange, type Room, tileAt } from "./layout.ts";
import { isSelected, Neurons, press } from "./Neurons.tsx";
import { Picture } from "./Picture.tsx";
import { type Wire, wireAt } from "./wires.ts";

/** The headings' height, and the width that a pair of buttons needs in them. */
const HEADINGS = { height: 50, slot: 54 };
const TIGHT: Room = { slot: 46, left: 38, right: 22 };

/** The names at the sides get less room when the layers need the width. */
function roomFor(width: number): Room {
  if (width < 230 + (sizes.value.length - 2) * HEADINGS.slot) return TIGHT;
  return {
    slot: HEADINGS.slot,
    left: isTable.value ? Math.min(96, Math.round(width / 6)) : 44,
    right: width < 400 && setup.value.task.classes < 10 ? 66 : 76,
  };
}

/** The diagram is laid out in pixels, so in an enlarged tab it is scaled by as much as the type. */
function typeScale(): number {
  const USUAL_REM = 16;
  return isEnlarged.value
    ? Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / USUAL_REM
    : 1;
}

function summary(): string {
  const { inputs, settings, task } = setup.value;
  const hidden = settings.hidden.map(({ size }) => size).join(", ");
  const middle = hidden ? `hidden layers of ${hidden} neurons` : "no hidden layer";
  return `The network: ${plural(inputs.length, "input")}, ${middle} and ${plural(task.outputs, "output")}`;
}

/**
 * A finger cannot hover. What it taps stays on the big picture, also while the page scrolls there,
 * until it taps something else or starts on the editor.
 */
function useTap() {
  const isTapped = useRef(false);
  const tap = (place: Place | null) => {
    const isFeature = place?.column === 0 && inputTiles.value[place.index].feature;
    isTapped.current = place !== null && !isFeature && !isSelected(place);
    point(isTapped.current ? place : null);
  };
  useEffect(() => {
    const { on, stop } = listeners({ capture: true });
    const release = () => isTapped.current && tap(null);
    const isIn = (event: Event, parts: string) => (event.target as Element).closest(parts);
    on("pointerdown", (event) => isIn(event, ".network-editor") && release());
    on("pointerup", (event) => isIn(event, ".neuron-area, .network-editor") || release());
    on("keydown", release);
    return stop;
  }, []);
  return { isTapped, tap };
}

export function Diagram({ neuron }: { neuron: Neuron }) {
  const frame = useRef<HTMLDivElement>(null);
  const area = useRef<HTMLFieldSetElement>(null);
  const wires = useRef<Wire[]>([]);
  const frameSize = useSize(frame);
  const size = useComputed(() => {
    const scale = typeScale();
    const [width, height] = [frameSize.value.width, frameSize.value.height].map((side) =>
      Math.floor(side / scale),
    );
    return { width, height, scale };
  });
  const { scale } = size.value;
  const room = useComputed(() => roomFor(size.value.width));
  const layout = useComputed(() => {
    const { width, height } = size.value;
    return arrange(sizes.value, { width, height: Math.max(100, height - HEADINGS.height) }, room.value);
  });
  const cursor = useComputed(() => (pointed.value ? "neuron-area pointing" : "neuron-area"));

  const placeOf = (event: MouseEvent) => {
    const bounds = (event.currentTarget as Element).getBoundingClientRect();
    const spot: Point = [(event.clientX - bounds.left) / scale, (event.clientY - bounds.top) / scale];
    return tileAt(layout.value, spot) ?? wireAt(wires.current, spot);
  };
  const { isTapped, tap } = useTap();

  // The editor takes height from the diagram, which can push the chosen column out of sight.
  const chosen = layout.value.blocks[selected.value?.column ?? -1];
  useEffect(() => {
    const box = frame.current;
    if (!box || !chosen) return;
    const middle = scale * (chosen.left + chosen.width / 2);
    if (middle < box.scrollLeft || middle > box.scrollLeft + box.clientWidth)
      box.scrollLeft = middle - box.clientWidth / 2;
  }, [chosen?.left]);

  const { width, height } = layout.value;
  const names = { "--left": room.value.left, "--right": room.value.right };
  return (
    <div ref={frame} class="diagram">
      {size.value.width > 0 && (
        <div
          style={{ ...inPixels({ width, ...names }), scale }}
          class={room.value === TIGHT ? "tight" : undefined}
        >
          <Headings layout={layout.value} />
          {/* biome-ignore lint/a11y/useKeyWithClickEvents: the buttons inside take the keys */}
          <fieldset
            ref={area}
            class={cursor}
            style={inPixels({ height })}
            aria-label={summary()}
            aria-description="Arrow keys move between neurons. Enter opens one."
            onPointerMove={(event) => event.pointerType === "touch" || point(placeOf(event))}
            onPointerUp={(event) => event.pointerType === "touch" && tap(placeOf(event))}
            onPointerLeave={(event) => event.pointerType === "touch" || point(null)}
            onFocusOut={({ target, relatedTarget }) => {
              const stays = area.current?.contains(relatedTarget as Node);
              if (!stays && !isTapped.current && (target as Element).isConnected) point(null);
            }}
            onClick={(event) => {
              if ((event.target as Element).closest("button")) return;
              const place = placeOf(event);
              if (place) press(place);
              else select(null);
            }}
          >
            <Picture layout={layout} scale={scale} neuron={neuron} wires={wires} />
            <Neurons layout={layout.value} />
          </fieldset>
        </div>
      )}
    </div>
  );
}
