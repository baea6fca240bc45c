// What the parts of the network are called, and the state that each is in.

import type { Activation, LayerKind } from "../../../pkg/lean/spiral_lab.js";
import { inputTiles, type Place } from "../../state/network.ts";
import { known, setup } from "../../state/store.ts";

export function isOutput(column: number): boolean {
  return column > setup.value.settings.hidden.length;
}

/** `layer` counts from 0, unlike a column. */
export function kindOf(layer: number): LayerKind {
  return setup.value.settings.hidden[layer]?.kind ?? "dense";
}

export const isPool = (layer: number): boolean => kindOf(layer).endsWith("pool");

export function isOff({ column, index }: Place): boolean {
  if (column === 0) return inputTiles.value[index].input < 0;
  return setup.value.settings.hidden[column - 1]?.off.includes(index) ?? false;
}

export function isFrozen(column: number): boolean {
  const { hidden, output } = setup.value.settings;
  return (hidden[column - 1] ?? output).frozen;
}

export function activationName(column: number): string {
  const { settings, task } = setup.value;
  const activation: Activation = (settings.hidden[column - 1] ?? task).activation;
  return known.value.activations.find(({ value }) => value === activation)?.label ?? activation;
}

/** A single output stands for the second of two classes. */
export function classOfOutput(index: number): number | undefined {
  const { classes, outputs } = setup.value.task;
  return classes === 0 ? undefined : index + classes - outputs;
}

export function outputName(index: number): string {
  const { name, classes } = setup.value.schema.target;
  return classes[classOfOutput(index) ?? -1] ?? name;
}

export function layerName(column: number): string {
  return isOutput(column) ? "Output layer" : `Layer ${column}`;
}

export function neuronName({ column, index }: Place): string {
  if (column === 0) return `Input ${inputTiles.value[index].name}`;
  return isOutput(column) ? `Output ${outputName(index)}` : `Layer ${column}, neuron ${index + 1}`;
}

/** What feeds weight number `input` of a neuron in `column`. */
export function sourceName(column: number, input: number): string {
  return column === 1 ? setup.value.inputs[input] : `neuron ${input + 1}`;
}
