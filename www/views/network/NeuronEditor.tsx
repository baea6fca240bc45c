import { type ReadonlySignal, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Answer } from "../../engine/protocol.ts";
import { useQuery } from "../../engine/queries.ts";
import { fixed, short, whole } from "../../format.ts";
import { plane } from "../../state/display.ts";
import { lastProbe, neuronAt, type Place, sizes } from "../../state/network.ts";
import { rangeOf, setup } from "../../state/store.ts";
import { Button } from "../controls/Button.tsx";
import { NumberField } from "../controls/NumberField.tsx";
import { Track } from "../controls/Slider.tsx";
import { linearScale } from "../controls/scale.ts";
import { setWeight } from "./edits.ts";
import { activationName, isOff, sourceName } from "./names.ts";

/** Weights on show at a time. */
const PAGE = 16;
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
  const value = useComputed(() => wanted.value ?? neuron.value?.weights[row] ?? 0).value;

  // The reach only grows, so that the scale never changes under a drag.
  const [reach, range] = [useRef(REACH), rangeOf("weight")];
  while (reach.current < Math.min(Math.abs(value), range.max))
    reach.current = Math.min(2 * reach.current, range.max);
  const scale = linearScale({ min: -reach.current, max: reach.current, whole: false }, reach.current / 100);

  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (row === place.input) element.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <div ref={element} class={row === place.input ? "weight chosen" : "weight"}>
      <span data-tip={about}>{name}</span>
      <Track {...{ label, about, value, scale }} text={fixed(value)} onChange={set} />
      <NumberField {...{ label, value, range }} text={fixed(value)} onChange={set} />
    </div>
  );
}

/** The neuron's arithmetic at the spot last probed. */
function Arithmetic({ place, neuron }: { place: Place; neuron: Neuron }) {
  const spot = lastProbe.value;
  const activity = useQuery("activity", spot && [plane.value, ...spot]).value;
  const { column, index } = neuronAt(place) ?? place;
  const [own, inputs, weights] = [activity?.[column], activity?.[column - 1]?.values, neuron.value?.weights];
  if (!spot || own?.values[index] === undefined || !weights) {
    return <p class="arithmetic note">Point at the big picture to see the numbers for one spot.</p>;
  }

  const [{ columns }, { x, y }] = [setup.value, plane.value];
  const where = `At ${columns[x]} ${short(spot[0], 3)}${y === null ? "" : `, ${columns[y]} ${short(spot[1], 3)}`}`;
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
    </p>
  );
}

export function NeuronEditor({ place }: { place: Place }) {
  const { column, index } = neuronAt(place) ?? place;
  const neuron = useQuery("neuron", [column, index, 0]);
  const inputs = column === 1 ? setup.value.inputs.length : (sizes.value[column - 1] ?? 0);
  const page = useSignal(Math.floor((place.input ?? 0) / PAGE));
  const first = PAGE * Math.max(0, Math.min(page.value, Math.ceil(inputs / PAGE) - 1));
  const rows = Array.from({ length: Math.min(PAGE, inputs - first) }, (_, offset) => first + offset);
  const turn = (by: number) => {
    page.value = first / PAGE + by;
  };

  return (
    <>
      {column > 0 && (
        <div class={inputs > 2 ? "weights many" : "weights"}>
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
              name={inputs > 2 ? `× ${sourceName(column, row)}` : `Weight from ${sourceName(column, row)}`}
              label={`Weight from ${sourceName(column, row)}`}
              about={`The neuron multiplies ${sourceName(column, row)} by this before adding it to its sum.`}
            />
          ))}
          {inputs > PAGE && (
            <div class="field note">
              <Button
                look="link"
                about="Show the weights before these."
                disabled={first === 0}
                onClick={() => turn(-1)}
              >
                Earlier
              </Button>
              {first + 1}–{first + rows.length} of {whole(inputs)}
              <Button
                look="link"
                about="Show the weights after these."
                disabled={first + PAGE >= inputs}
                onClick={() => turn(1)}
              >
                Later
              </Button>
            </div>
          )}
        </div>
      )}
      <Arithmetic place={place} neuron={neuron} />
    </>
  );
}
