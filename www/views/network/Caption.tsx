// The line under the diagram: the numbers of what is pointed at, or else a legend.

import { useComputed } from "@preact/signals";
import { fixed } from "../../format.ts";
import { plane, probe } from "../../state/display.ts";
import { inputTiles, isTable, type Neuron, neuronAt, pointed, selected, sizes } from "../../state/network.ts";
import { setup } from "../../state/store.ts";
import { isOff, neuronName, sourceName } from "./names.ts";
import { FEWEST_WIRES } from "./wires.ts";

function describe(neuron: Neuron): string {
  const place = pointed.value;
  if (!place) return probe.value ? "The neurons that light up respond to this spot." : "";
  const name = neuronName(place);
  if (place.column === 0) {
    if (inputTiles.value[place.index].feature)
      return `${name} is ${isOff(place) ? "off. Click to use it." : "on. Click to switch it off."}`;
    const isHeld =
      isTable.value && ![plane.value.x, plane.value.y, ...plane.value.opposites].includes(place.index);
    return isHeld ? `${name} is held still in this slice.` : name;
  }
  const answer = neuron.value;
  const isCurrent = answer?.column === place.column && answer.index === place.index;
  const value = isCurrent ? answer.weights.at(place.input ?? -1) : undefined;
  const part = place.input === undefined ? "bias" : `weight from ${sourceName(place.column, place.input)}`;
  return value === undefined
    ? name
    : `${name}: ${part} ${fixed(value)}${isOff(place) ? ", switched off" : ""}`;
}

export function Caption({ neuron }: { neuron: Neuron }) {
  const text = useComputed(() => describe(neuron));
  const hasText = useComputed(() => text.value !== "");
  const counts = [setup.value.inputs.length, ...sizes.value.slice(1)];
  const isDense = counts.some((count, column) => count * counts[column + 1] > FEWEST_WIRES);
  const place = pointed.value ?? selected.value;
  const hasWeights = !probe.value && place?.index !== undefined && neuronAt(place) !== null;
  const advice = (hasWeights || !(hasText.value || selected.value)) && (
    <span class="advice note">{hasWeights ? "Colored numbers: weights" : "Pick a neuron to edit it"}</span>
  );
  if (hasText.value)
    return (
      <p class="network-caption">
        <span>{text}</span>
        {advice}
      </p>
    );
  return (
    <p class="network-caption note">
      <span class="legend-item" data-tip="A thicker line is a larger weight.">
        <span class="wire-sample" />
        {isDense ? "Strongest weights" : "Weight"}
      </span>
      <span
        class="legend-item"
        data-tip="A fuller dot is a larger bias. The gray number under a neuron is its bias too."
      >
        <span class="bias-sample" />
        Bias
      </span>
      {advice}
    </p>
  );
}
