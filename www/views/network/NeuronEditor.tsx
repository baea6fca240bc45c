import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { useQuery } from "../../engine/queries.ts";
import { fixed, whole } from "../../format.ts";
import { type Neuron, neuronAt, type Place, sizes } from "../../state/network.ts";
import { rangeOf, setup } from "../../state/store.ts";
import { Button } from "../controls/Button.tsx";
import { Icon } from "../controls/Icon.tsx";
import { NumberField } from "../controls/NumberField.tsx";
import { Track } from "../controls/Slider.tsx";
import { linearScale } from "../controls/scale.ts";
import { Arithmetic, MOST_TERMS } from "./Arithmetic.tsx";
import { setWeight } from "./edits.ts";
import { sourceName } from "./names.ts";

/** Weights on show at a time. */
const PAGE = 6;
/** How far a slider reaches either side of 0, unless its weight is larger. */
const REACH = 5;

interface WeightProps {
  place: Place;
  neuron: Neuron;
  /** The row after the last weight is the bias. */
  row: number;
  name: string;
  label: string;
  about: string;
}

function Weight({ place, neuron, row, name, label, about }: WeightProps) {
  // The slider shows the dragged value at once, and the engine's value again when all edits are done.
  const wanted = useSignal<number | null>(null);
  const edits = useRef(0);
  useSignalEffect(() => {
    if (neuron.value && edits.current === 0) wanted.value = null;
  });
  const set = async (value: number) => {
    wanted.value = value;
    edits.current++;
    await setWeight(place, row, value, label[0].toLowerCase() + label.slice(1));
    edits.current--;
  };
  const known = useComputed(() => wanted.value ?? neuron.value?.weights[row]).value;
  const value = known ?? 0;
  const text = known === undefined ? "" : fixed(known);

  // The reach only grows, so that the scale never changes under a drag.
  const reach = useRef(REACH);
  const range = rangeOf("weight");
  while (reach.current < Math.min(Math.abs(value), range.max))
    reach.current = Math.min(2 * reach.current, range.max);
  const scale = linearScale({ min: -reach.current, max: reach.current, whole: false }, reach.current / 100);

  return (
    <div class={row === place.input ? "weight chosen" : "weight"}>
      <span data-tip={about}>{name}</span>
      <Track {...{ label, about, value, text, scale }} onChange={set} />
      <NumberField {...{ label, value, text, range }} onChange={set} />
    </div>
  );
}

function Pager({
  first,
  count,
  onChange,
}: {
  first: number;
  count: number;
  onChange: (first: number) => void;
}) {
  return (
    <div class="weight-pager note">
      <Button
        look="quiet"
        label="Earlier weights"
        about="Show the weights before these."
        disabled={first === 0}
        onClick={() => onChange(first - PAGE)}
      >
        <Icon path="m9.5 4.5-3.5 3.5 3.5 3.5" />
      </Button>
      <NumberField
        label="First weight shown"
        value={first + 1}
        range={{ min: 1, max: count, whole: true }}
        onChange={(number) => onChange(number - 1)}
      />
      to {whole(first + PAGE)} of {whole(count)}
      <Button
        look="quiet"
        label="Later weights"
        about="Show the weights after these."
        disabled={first + PAGE >= count}
        onClick={() => onChange(first + PAGE)}
      >
        <Icon path="m6.5 4.5 3.5 3.5-3.5 3.5" />
      </Button>
    </div>
  );
}

export function NeuronEditor({ place }: { place: Place }) {
  const { column, index } = neuronAt(place) ?? place;
  const neuron = useQuery("neuron", [column, index, 0]);
  const inputs = column === 1 ? setup.value.inputs.length : (sizes.value[column - 1] ?? 0);
  // One more fits where the pager would be.
  const page = inputs <= PAGE + 1 ? inputs : PAGE;
  const wanted = useSignal(PAGE * Math.floor((place.input ?? 0) / PAGE));
  const first = Math.max(0, Math.min(wanted.value, inputs - page));
  const rows = Array.from({ length: page }, (_, offset) => first + offset);

  return (
    <>
      {column > 0 && (
        <div class={inputs > MOST_TERMS ? "weights in-columns" : "weights"}>
          <Weight
            key={`bias ${inputs}`}
            {...{ place, neuron, row: inputs }}
            name="Bias"
            label="Bias"
            about={
              setup.value.settings.bias === "shared"
                ? "Added to the sum of every neuron in this layer."
                : "Added to the neuron's sum, whatever its inputs are."
            }
          />
          {rows.map((row) => (
            <Weight
              key={row}
              {...{ place, neuron, row }}
              name={
                inputs > MOST_TERMS
                  ? `× ${sourceName(column, row)}`
                  : `Weight from ${sourceName(column, row)}`
              }
              label={`Weight from ${sourceName(column, row)}`}
              about={`The neuron multiplies ${sourceName(column, row)} by this before adding it to its sum.`}
            />
          ))}
          {inputs > page && (
            <Pager
              first={first}
              count={inputs}
              onChange={(row) => {
                wanted.value = row;
              }}
            />
          )}
        </div>
      )}
      <Arithmetic place={place} neuron={neuron} />
    </>
  );
}
