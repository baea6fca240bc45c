import { useComputed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { useQuery } from "../../engine/queries.ts";
import { plural } from "../../format.ts";
import { setDepth } from "../../state/actions.ts";
import { followPointer, type Neuron, neuronAt, pointed, selected } from "../../state/network.ts";
import { rangeOf, settings } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { Button } from "../controls/Button.tsx";
import { SignedScale } from "../controls/Swatches.tsx";
import { lazy } from "../lazy.tsx";
import { Caption } from "./Caption.tsx";
import { Diagram } from "./Diagram.tsx";
import { MOST_WIRES } from "./wires.ts";
import "./network.css";

const Editor = lazy(async () => (await import("./Editor.tsx")).Editor);

function Depth() {
  const depth = settings.value.hidden.length;
  const { min, max } = rangeOf("hidden");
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

function useNeuron(place: typeof selected.value): Neuron {
  const neuron = place?.index === undefined ? null : neuronAt(place);
  return useQuery("neuron", neuron && [neuron.column, neuron.index, MOST_WIRES]);
}

export function NetworkTab() {
  useEffect(followPointer, []);
  const described = useNeuron(pointed.value);
  const open = useNeuron(selected.value);
  // The neuron whose wires stand out. Pointing at one wire must not make the others jump.
  const highlighted = useComputed(
    () => (pointed.value?.input === undefined && described.value) || open.value,
  );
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
      <Diagram neuron={highlighted} />
      <Caption neuron={described} />
      {selected.value && <Editor />}
    </div>
  );
}
