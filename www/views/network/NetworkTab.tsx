import { type ReadonlySignal, useComputed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Answer } from "../../engine/protocol.ts";
import { useQuery } from "../../engine/queries.ts";
import { fixed, plural } from "../../format.ts";
import { setDepth } from "../../state/actions.ts";
import { plane, probe } from "../../state/display.ts";
import {
  followPointer,
  inputTiles,
  isTable,
  neuronAt,
  pointed,
  selected,
  sizes,
} from "../../state/network.ts";
import { rangeOf, settings, setup } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { Button } from "../controls/Button.tsx";
import { SignedScale } from "../controls/Swatches.tsx";
import { lazy } from "../lazy.tsx";
import { Diagram } from "./Diagram.tsx";
import { isOff, neuronName, sourceName } from "./names.ts";
import { FEWEST_WIRES, MOST_WIRES } from "./wires.ts";
import "./network.css";

const Editor = lazy(async () => (await import("./Editor.tsx")).Editor);

type Neuron = ReadonlySignal<Answer<"neuron"> | undefined>;

function Depth() {
  const [depth, { min, max }] = [settings.value.hidden.length, rangeOf("hidden")];
  return (
    <div class="depth">
      {shows("layers") && (
        <span class="stepper">
          <Button
            icon="minus"
            label="Remove a layer"
            about="Take away the last hidden layer."
            disabled={depth <= min}
            onClick={() => setDepth(depth - 1)}
          />
          <Button
            icon="plus"
            label="Add a layer"
            about="Add a hidden layer before the output."
            disabled={depth >= max}
            onClick={() => setDepth(depth + 1)}
          />
        </span>
      )}
      {depth === 0 ? "No hidden layer" : plural(depth, "hidden layer")}
    </div>
  );
}

/** The numbers of whatever is pointed at. */
function describe(neuron: Neuron): string {
  const place = pointed.value;
  if (!place) return probe.value ? "The neurons that light up respond to this spot." : "";
  const name = neuronName(place);
  if (place.column === 0) {
    if (inputTiles.value[place.index].feature)
      return `${name} is ${isOff(place) ? "off. Click to use it." : "on. Click to drop it."}`;
    const isHeld = isTable.value && place.index !== plane.value.x && place.index !== plane.value.y;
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

function Caption({ neuron }: { neuron: Neuron }) {
  const text = useComputed(() => describe(neuron));
  const hasText = useComputed(() => text.value !== "");
  const counts = [setup.value.inputs.length, ...sizes.value.slice(1)];
  const isDense = counts.some((count, column) => count * counts[column + 1] > FEWEST_WIRES);
  const place = pointed.value ?? selected.value;
  const hasWeights = !probe.value && place?.index !== undefined && neuronAt(place) !== null;
  const invitation = (hasWeights || !(hasText.value || selected.value)) && (
    <span class="invitation note">
      {hasWeights ? "Colored numbers: weights" : "Pick a neuron to edit it"}
    </span>
  );
  if (hasText.value)
    return (
      <p class="network-caption">
        <span>{text}</span>
        {invitation}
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
      {invitation}
    </p>
  );
}

/** The neuron that the caption speaks of, and the one whose wires stand out: pointing at a wire changes only the first. */
function useNeurons(): { spoken: Neuron; stressed: Neuron } {
  const ask = (place: typeof selected.value) => {
    const neuron = place?.index === undefined ? null : neuronAt(place);
    return useQuery("neuron", neuron && [neuron.column, neuron.index, MOST_WIRES]);
  };
  const [spoken, open] = [ask(pointed.value), ask(selected.value)];
  const stressed = useComputed(() => (pointed.value?.input === undefined && spoken.value) || open.value);
  return { spoken, stressed };
}

export function NetworkTab() {
  useEffect(followPointer, []);
  const { spoken, stressed } = useNeurons();
  return (
    <div class="network">
      <div class="network-head">
        <Depth />
        <span
          class="legend note"
          data-tip="One scale colors the weights, the biases and what each neuron gives across the picture."
        >
          <SignedScale low="Negative" high="Positive" />
        </span>
      </div>
      <Diagram neuron={stressed} />
      <Caption neuron={spoken} />
      {selected.value && <Editor />}
    </div>
  );
}
