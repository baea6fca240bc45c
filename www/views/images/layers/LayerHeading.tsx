// What a layer for images is, and the controls that change, add and remove layers.

import { useSignal } from "@preact/signals";
import type { Geometry, LayerKind, LayerPictures } from "../../../../pkg/lean/spiral_lab.js";
import { plural } from "../../../format.ts";
import { edit, newLayer } from "../../../state/actions.ts";
import { isDense, rangeOf, settings } from "../../../state/store.ts";
import { shows } from "../../../state/visibility.ts";
import { Button } from "../../controls/Button.tsx";
import { NumberField } from "../../controls/NumberField.tsx";
import { Select } from "../../controls/Select.tsx";
import { changeLayer, removeLayer, resizeLayer } from "../../network/edits.ts";
import { isPool, kindOf, layerName } from "../../network/names.ts";
import { hiddenActivations } from "../../settings/NetworkSettings.tsx";
import { chosenCell } from "./cells.ts";
import { mapCount } from "./pictures.tsx";

const KINDS: Record<LayerKind, { name: string; about: string }> = {
  conv: { name: "Convolution", about: "Each filter applies the same small set of weights to every patch." },
  max_pool: { name: "Max pool", about: "Shrinks each map by keeping the largest value of each block." },
  average_pool: { name: "Average pool", about: "Shrinks each map by averaging each block." },
  dense: { name: "Dense", about: "Every neuron has a weight for every input." },
};

const WINDOW = [
  { part: "kernel", label: "Kernel", about: "The side of the square that moves over the input." },
  { part: "stride", label: "Stride", about: "How far the square moves each time." },
  { part: "padding", label: "Padding", about: "The width of a border of zeros around the input." },
] as const;

function summary(index: number, { output: [count, rows, columns], kernel }: Geometry): string {
  if (kindOf(index) === "dense") return plural(count, "neuron");
  const what = isPool(index) ? KINDS[kindOf(index)].name : plural(count, "filter");
  return `${what} of ${kernel} × ${kernel}, maps of ${rows} × ${columns}`;
}

function LayerSettings({
  index,
  geometry,
  onRemove,
}: {
  index: number;
  geometry: Geometry;
  onRemove(): void;
}) {
  const column = index + 1;
  const parts = WINDOW.slice(0, kindOf(index) === "conv" ? 3 : isPool(index) ? 1 : 0);
  return (
    <div class="layer-controls">
      {shows("layers") &&
        parts.map(({ part, label, about }) => (
          <div key={part} class="field" data-tip={`${about} Changing it restarts training.`}>
            <label for={`${part}-${index}`}>{label}</label>
            <NumberField
              id={`${part}-${index}`}
              label={label}
              value={geometry[part]}
              range={rangeOf(`hidden.${part}`)}
              onChange={(value) => changeLayer(column, `${part} ${value}`, { [part]: value })}
            />
          </div>
        ))}
      {shows("activation") && !isPool(index) && (
        <Select
          label="Layer's activation"
          value={settings.value.hidden[index].activation}
          choices={hiddenActivations()}
          common={4}
          onChange={({ value, label }) => changeLayer(column, label, { activation: value })}
        />
      )}
      {shows("layers") && (
        <Button look="link" about="Take this layer out and join its neighbors." onClick={onRemove}>
          Remove this layer
        </Button>
      )}
    </div>
  );
}

export function LayerHeading({ index, layer }: { index: number; layer: LayerPictures }) {
  const isOpen = useSignal(false);
  const isHidden = index < settings.value.hidden.length;
  const { geometry } = layer;
  const size = settings.value.hidden[index]?.size;
  const noun = kindOf(index) === "conv" ? "filter" : "neuron";
  const { min, max } = rangeOf("hidden.size");
  const remove = () => {
    isOpen.value = false;
    chosenCell.value = null;
    return removeLayer(index + 1);
  };
  return (
    <>
      <div class="layer-heading">
        <span>
          <b>{layerName(index + 1)}</b>{" "}
          <span class="note">
            {summary(index, geometry)}
            {mapCount(layer) < geometry.output[0] && ` (the first ${mapCount(layer)} are shown)`}
          </span>
        </span>
        {isHidden && !isPool(index) && shows("hidden_size") && (
          <span class="stepper">
            <Button
              icon="minus"
              label={`Remove a ${noun} from layer ${index + 1}`}
              about={`Take away the last ${noun}.`}
              disabled={size <= min}
              onClick={() => resizeLayer(index + 1, size - 1)}
            />
            <Button
              icon="plus"
              label={`Add a ${noun} to layer ${index + 1}`}
              about={`Add one ${noun}.`}
              disabled={size >= max}
              onClick={() => resizeLayer(index + 1, size + 1)}
            />
          </span>
        )}
        {isHidden && (shows("layers") || (shows("activation") && !isPool(index))) && (
          <Button
            look="link"
            label={`Edit layer ${index + 1}`}
            about="Change or remove this layer."
            pressed={isOpen.value}
            onClick={() => {
              isOpen.value = !isOpen.value;
            }}
          >
            Edit
          </Button>
        )}
      </div>
      {isHidden && isOpen.value && <LayerSettings index={index} geometry={geometry} onRemove={remove} />}
    </>
  );
}

/** A dense layer goes last. The others go before the first dense layer, where there are still maps. */
function addLayer(kind: LayerKind): Promise<void> {
  return edit(`Add a layer: ${KINDS[kind].name}`, (now) => {
    const { hidden } = now;
    if (kind === "dense")
      return { insert_layer: { index: hidden.length, layer: newLayer(now, hidden.findLast(isDense)) } };
    const layer = kind === "conv" ? { kind, size: 8, kernel: 3, padding: 1 } : { kind, kernel: 2 };
    return { insert_layer: { index: hidden.findLastIndex((it) => !isDense(it)) + 1, layer } };
  });
}

export function AddLayer() {
  if (!shows("layers")) return null;
  return (
    <fieldset class="layer-controls add-layer" aria-label="Add a layer">
      <span class="note">Add a layer:</span>
      {Object.entries(KINDS).map(([kind, { name, about }]) => (
        <Button
          key={kind}
          look="link"
          about={about}
          disabled={settings.value.hidden.length >= rangeOf("hidden").max}
          onClick={() => addLayer(kind as LayerKind)}
        >
          {name}
        </Button>
      ))}
    </fieldset>
  );
}
