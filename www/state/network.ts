// The network as the Network tab shows it: columns of tiles, and which of them has the user's attention.

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Feature } from "../../pkg/lean/spiral_lab.js";
import type { Answer } from "../engine/protocol.ts";
import { subject } from "./display.ts";
import { setup } from "./store.ts";
import { shows } from "./visibility.ts";

/** Column 0 is the inputs, 1 the first layer, and so on. Tiles count from 0. */
export interface Place {
  column: number;
  index: number;
  /** One of the neuron's weights, by the input that it weighs. */
  input?: number;
}

/** One neuron's weights and wires, kept current. */
export type Neuron = ReadonlySignal<Answer<"neuron"> | undefined>;

/** A neuron or, without `index`, a whole layer. */
type NeuronOrLayer = Place | { column: number; index?: undefined };

/** What is open for editing, and the number of tiles that each column had when it was opened. */
export const selection = signal<{ part: NeuronOrLayer; sizes?: number[] } | null>(null);
/** What is under the pointer or has the keyboard's focus. */
export const pointer = signal<Place | null>(null);

export interface InputTile {
  name: string;
  /** Which of the network's inputs it is; −1 for a feature that is not in use. */
  input: number;
  /** Its place in the answer of `Lab.input_maps`. */
  picture: number;
  /** Present if a click turns it on and off. */
  feature?: Feature;
}

/** A table's inputs are its columns, and there are no features to choose from. */
export const isTable = computed(() => setup.value.features.length === 0);

export const inputTiles = computed<InputTile[]>(() => {
  const { features, inputs } = setup.value;
  if (isTable.value) return inputs.map((name, input) => ({ name, input, picture: input }));
  const all = features.map(([feature, name], picture) => ({
    name,
    input: inputs.indexOf(name),
    picture,
    feature: shows("features") ? feature : undefined,
  }));
  return all.filter(({ feature, input }) => feature || input >= 0);
});

/** The number of tiles in each column. */
export const sizes = computed(() => {
  const { settings, task } = setup.value;
  return [inputTiles.value.length, ...settings.hidden.map(({ size }) => size), task.outputs];
});

function exists(place: { column: number; index?: number } | null): boolean {
  return place !== null && (place.index ?? 0) < (sizes.value[place.column] ?? 0);
}

export function select(part: NeuronOrLayer | null): void {
  selection.value = part && { part, sizes: sizes.value };
}

/** Where the selected part is now. Layers come and go around it, and a layer that shrinks renumbers its neurons. */
function findSelection(): NeuronOrLayer | null {
  if (!selection.value) return null;
  const now = sizes.value;
  const { part, sizes: then = now } = selection.value;
  if (part.column === then.length - 1) return { ...part, column: now.length - 1 };
  const isRemoved = part.column >= now.length - 1;
  const isRenumbered = part.index !== undefined && now[part.column] < then[part.column];
  return isRemoved || isRenumbered ? null : part;
}

/** `selection` and `pointer`, as long as the network has that part. */
export const selected = computed(() => {
  const part = findSelection();
  return exists(part) ? part : null;
});
export const pointed = computed(() => (exists(pointer.value) ? pointer.value : null));

/** A tile's neuron as the engine counts them. A feature that is not in use has none. */
export function neuronAt({ column, index }: Place): Place | null {
  const neuron = column === 0 ? (inputTiles.value[index]?.input ?? -1) : index;
  return neuron < 0 ? null : { column, index: neuron };
}

export function point(place: Place | null): void {
  if (JSON.stringify(place) !== JSON.stringify(pointer.peek())) pointer.value = place;
}

/** Keeps the big picture on the neuron that is pointed at, until the returned function is called. */
export function followPointer(): () => void {
  const wanted = computed(() => {
    const neuron = pointed.value && pointed.value.input === undefined && neuronAt(pointed.value);
    return JSON.stringify(neuron ? { neuron } : "prediction");
  });
  const stop = wanted.subscribe((text) => {
    subject.value = JSON.parse(text);
  });
  return () => {
    pointer.value = null;
    stop();
  };
}
