import { type ReadonlySignal, useComputed } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { inPixels, useSize } from "../../draw/canvas.ts";
import type { Answer } from "../../engine/protocol.ts";
import { plural } from "../../format.ts";
import type { Point } from "../../state/display.ts";
import {
  inputTiles,
  isTable,
  type Place,
  point,
  pointed,
  selected,
  selection,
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
const HEADINGS = { height: 50, slot: 54, tightSlot: 46 };

/** The names at the sides give way when the layers need the width. */
function roomFor(width: number): Room {
  const isTight = width < 230 + (sizes.value.length - 2) * HEADINGS.slot;

  const left = isTight ? 38 : isTable.value ? Math.min(96, Math.round(width / 6)) : 44;
  return {
    slot: isTight ? HEADINGS.tightSlot : HEADINGS.slot,
    left,
    right: isTight ? 22 : width < 400 && setup.value.task.classes < 10 ? 66 : 76,
  };
}

function summary(): string {
  const { inputs, settings, task } = setup.value;
  const hidden = settings.hidden.map(({ size }) => size).join(", ");
  const middle = hidden ? `hidden layers of ${hidden} neurons` : "no hidden layer";
  return `The network: ${plural(inputs.length, "input")}, ${middle} and ${plural(task.outputs, "output")}`;
}

export function Diagram({ neuron }: { neuron: ReadonlySignal<Answer<"neuron"> | undefined> }) {
  const [frame, sheet, wires] = [
    useRef<HTMLDivElement>(null),
    useRef<HTMLFieldSetElement>(null),
    useRef<Wire[]>([]),
  ];
  const size = useSize(frame);
  const room = useComputed(() => roomFor(size.value.width));
  const layout = useComputed(() => {
    const { width, height } = size.value;
    return arrange(sizes.value, { width, height: Math.max(100, height - HEADINGS.height) }, room.value);
  });
  const cursor = useComputed(() => (pointed.value ? "neuron-sheet pointing" : "neuron-sheet"));

  const placeOf = (event: MouseEvent) => {
    const bounds = (event.currentTarget as Element).getBoundingClientRect();
    const spot: Point = [event.clientX - bounds.left, event.clientY - bounds.top];
    return tileAt(layout.value, spot) ?? wireAt(wires.current, spot);
  };
  // A finger cannot hover. What it taps stays on the big picture, also while the page scrolls there,
  // until it taps something else or starts on the editor.
  const isTapped = useRef(false);
  const tap = (place: Place | null) => {
    const isFeature = place?.column === 0 && inputTiles.value[place.index].feature;
    isTapped.current = place !== null && !isFeature && !isSelected(place);
    point(isTapped.current ? place : null);
  };
  useEffect(() => {
    const { on, stop } = listeners({ capture: true });
    const release = ({ type, target }: Event) => {
      const part = (target as Element).closest(".neuron-sheet, .network-editor");
      const isOver = type === "keydown" || (type === "pointerup" ? !part : part && part !== sheet.current);
      if (isTapped.current && isOver) tap(null);
    };
    for (const type of ["pointerdown", "pointerup", "keydown"] as const) on(type, release);
    return stop;
  }, []);

  // The editor takes height from the diagram, which can push the chosen column out of sight.
  const chosen = layout.value.blocks[selected.value?.column ?? -1];
  useEffect(() => {
    const [box, middle] = [frame.current, chosen && chosen.left + chosen.width / 2];
    if (box && (middle < box.scrollLeft || middle > box.scrollLeft + box.clientWidth))
      box.scrollLeft = middle - box.clientWidth / 2;
  }, [chosen?.left]);

  const { width, height } = layout.value;
  const names = { "--left": room.value.left, "--right": room.value.right };
  return (
    <div ref={frame} class="diagram">
      {size.value.width > 0 && (
        <div style={inPixels({ width, ...names })} class={room.value.right < 40 ? "tight" : undefined}>
          <Headings layout={layout.value} />
          {/* biome-ignore lint/a11y/useKeyWithClickEvents: the buttons inside take the keys */}
          <fieldset
            ref={sheet}
            class={cursor}
            style={inPixels({ height })}
            aria-label={summary()}
            aria-description="Arrow keys move between neurons. Enter opens one."
            onPointerMove={(event) => event.pointerType === "touch" || point(placeOf(event))}
            onPointerUp={(event) => event.pointerType === "touch" && tap(placeOf(event))}
            onPointerLeave={(event) => event.pointerType === "touch" || point(null)}
            onFocusOut={({ target, relatedTarget }) => {
              const stays = sheet.current?.contains(relatedTarget as Node);
              if (!stays && !isTapped.current && (target as Element).isConnected) point(null);
            }}
            onClick={(event) => {
              if ((event.target as Element).closest("button")) return;
              const place = placeOf(event);
              if (place) press(place);
              else selection.value = null;
            }}
          >
            <Picture layout={layout} neuron={neuron} wires={wires} />
            <Neurons layout={layout.value} />
          </fieldset>
        </div>
      )}
    </div>
  );
}
