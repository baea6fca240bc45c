import { type ReadonlySignal, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Answer } from "../../engine/protocol.ts";
import { useQuery } from "../../engine/queries.ts";
import { fixed, short, whole } from "../../format.ts";
import { plane, rowAt } from "../../state/display.ts";
import { isTable, lastProbe, neuronAt, type Place, sizes } from "../../state/network.ts";
import { rangeOf, setup } from "../../state/store.ts";
import { Button } from "../controls/Button.tsx";
import { Icon } from "../controls/Icon.tsx";
import { NumberField } from "../controls/NumberField.tsx";
import { Track } from "../controls/Slider.tsx";
import { linearScale } from "../controls/scale.ts";
import { setWeight } from "./edits.ts";
import { activationName, isOff, isOutput, sourceName } from "./names.ts";

/** Weights on show at a time. */
const PAGE = 6;
/** How far a slider reaches either side of 0, unless its weight is larger. */
const REACH = 5;
/** A sum of at most this many products is written out in full. */
const MOST_TERMS = 3;

type Neuron = ReadonlySignal<Answer<"neuron"> | undefined>;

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
  // The slider follows the hand at once, and the engine again when that has caught up.
  const [wanted, edits] = [useSignal<number | null>(null), useRef(0)];
  useSignalEffect(() => {
    if (neuron.value && edits.current === 0) wanted.value = null;
  });
  const set = async (value: number) => {
    wanted.value = value;
    edits.current++;
    await setWeight(
      place,
      row,
      value,
      label.replace(/^./, (letter) => letter.toLowerCase()),
    );
    edits.current--;
  };
  const known = useComputed(() => wanted.value ?? neuron.value?.weights[row]).value;
  const [value, text] = known === undefined ? [0, ""] : [known, fixed(known)];

  // The reach only grows, so that the scale never changes under a drag.
  const [reach, range] = [useRef(REACH), rangeOf("weight")];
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

/** The neuron's arithmetic at the spot last probed. */
function Arithmetic({ place, neuron }: { place: Place; neuron: Neuron }) {
  const spot = lastProbe.value;
  const activity = useQuery("activity", spot && [plane.value, ...spot]).value;
  // A table's number is learned standardized, so the output is not yet the prediction.
  const isScaled = isTable.value && setup.value.task.classes === 0 && isOutput(place.column);
  const prediction = useQuery("predict", spot && isScaled ? [rowAt(spot)] : null).value;
  const { column, index } = neuronAt(place) ?? place;
  const [own, inputs, weights] = [activity?.[column], activity?.[column - 1]?.values, neuron.value?.weights];
  if (!spot || own?.values[index] === undefined || !weights) {
    return <p class="arithmetic note">Point at the big picture to see the numbers for one spot.</p>;
  }

  const [{ columns }, { x, y }] = [setup.value, plane.value];
  const coordinates = [x, y].flatMap((axis, at) =>
    axis === null ? [] : `${columns[axis]} = ${short(spot[at], 3)}`,
  );
  const isBrief = isTable.value || (inputs?.length ?? 0) > MOST_TERMS;
  const where = isBrief ? "At the last spot" : `At ${coordinates.join(", ")}`;
  const factor = (value: number) => fixed(value).replace(/^−.*/, "($&)");
  const steps = () => {
    if (!inputs) return "the network is given";
    if (isOff(place)) return "switched off, it gives";
    const terms =
      inputs.length > MOST_TERMS
        ? ["weighted inputs"]
        : Array.from(inputs, (input, row) => `${factor(weights[row] ?? 0)} × ${factor(input)}`);
    const bias = inputs.length > MOST_TERMS ? "bias" : factor(weights[weights.length - 1]);
    return `${[...terms, bias].join(" + ")} = ${fixed(own.sums[index])}, and ${activationName(column)} gives`;
  };
  return (
    <p class="arithmetic note">
      {where}: {steps()} <b>{fixed(own.values[index])}</b>
      {prediction && `, which is ${short(prediction[0])} in the table's units`}
    </p>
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
        label="First weight on show"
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
