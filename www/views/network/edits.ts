// The changes that the Network tab can make.

import type { HiddenLayer } from "../../../pkg/lean/spiral_lab.js";
import { change, edit, type How, newLayer } from "../../state/actions.ts";
import type { Place } from "../../state/network.ts";
import { settings } from "../../state/store.ts";
import { layerName, neuronName } from "./names.ts";

export function changeLayer(column: number, what: string, part: HiddenLayer, how?: How): Promise<void> {
  const label = `${layerName(column)}: ${what}`;
  return change(label, (next) => Object.assign(next.hidden[column - 1] ?? next.output, part), how);
}

export function resizeLayer(column: number, size: number, how?: How): Promise<void> {
  return changeLayer(column, `size ${size}`, { size }, how);
}

export function insertLayerAfter(column: number): Promise<void> {
  const layer = newLayer(settings.value, settings.value.hidden[column - 1]);
  return edit(`Add layer ${column + 1}`, { insert_layer: { index: column, layer } });
}

export function removeLayer(column: number): Promise<void> {
  return edit(`Remove layer ${column}`, { remove_layer: { index: column - 1 } });
}

export function switchNeuron(place: Place, on: boolean): Promise<void> {
  return change(`${neuronName(place)} ${on ? "on" : "off"}`, ({ hidden }) => {
    const layer = hidden[place.column - 1];
    const others = layer.off.filter((index) => index !== place.index);
    layer.off = on ? others : [...others, place.index];
  });
}

/** The row after the last weight is the bias. */
export function setWeight(place: Place, row: number, value: number, name: string): Promise<void> {
  const label = `${neuronName(place)}: ${name}`;
  return edit(
    label,
    { weight: { layer: place.column - 1, row, column: place.index, value } },
    { control: label },
  );
}
