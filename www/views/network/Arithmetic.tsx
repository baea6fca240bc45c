import { useQuery } from "../../engine/queries.ts";
import { fixed, short } from "../../format.ts";
import { coordinatesOf, lastProbe, plane, rowAt } from "../../state/display.ts";
import { isTable, type Neuron, neuronAt, type Place } from "../../state/network.ts";
import { setup } from "../../state/store.ts";
import { untranslated } from "../translation.ts";
import { activationName, isOff, isOutput } from "./names.ts";

/** A sum of at most this many products is written out in full. */
export const MOST_TERMS = 3;

/** The neuron's arithmetic at the spot last probed. */
export function Arithmetic({ place, neuron }: { place: Place; neuron: Neuron }) {
  const spot = lastProbe.value;
  const activity = useQuery("activity", spot && [plane.value, ...spot]).value;
  // A table's number is learned standardized, so the output is not yet the prediction.
  const isScaled = isTable.value && setup.value.task.classes === 0 && isOutput(place.column);
  const prediction = useQuery("predict", spot && isScaled ? [rowAt(spot)] : null).value;
  const { column, index } = neuronAt(place) ?? place;
  const own = activity?.[column];
  const inputs = activity?.[column - 1]?.values;
  const weights = neuron.value?.weights;
  if (!spot || own?.values[index] === undefined || !weights) {
    return <p class="arithmetic note">Point at the big picture to see the numbers for one spot.</p>;
  }

  const coordinates = coordinatesOf(spot).map((pair) => pair.join(" = "));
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
    const sum = `${[...terms, bias].join(" + ")} = ${fixed(own.sums[index])}`;
    return (
      <>
        {inputs.length > MOST_TERMS ? sum : <span {...untranslated}>{sum}</span>}, and{" "}
        {activationName(column)} gives
      </>
    );
  };
  return (
    <p class="arithmetic note">
      {where}: {steps()} <b>{fixed(own.values[index])}</b>
      {prediction && `, which is ${short(prediction[0])} in the table's units`}
    </p>
  );
}
