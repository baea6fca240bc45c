// From the inputs to the loss.

import type { Loss, SumTerm } from "../../../pkg/lean/spiral_lab.js";
import { setup } from "../../state/store.ts";
import { choiceOf, power, valueText } from "./activations.ts";
import { type Line, neuronsOf, Rows, Weights } from "./Matrix.tsx";
import { difference, Equation, factor, largest, spellOut, times, total } from "./math.tsx";
import { StageFrame } from "./StageFrame.tsx";
import type { StageProps } from "./stages.ts";

/** A line for each sample. */
function bySample(
  label: string,
  rows: number[][],
  write: (value: number, scale: number) => string,
  isResult = true,
): Line[] {
  const scale = largest(rows.flat());
  return rows.map((row, sample) => ({
    label: rows.length === 1 ? label : `sample ${sample + 1}`,
    texts: row.map((value) => write(value, isResult ? scale : 0)),
    isResult,
  }));
}

const showsTable = ({ isTyped }: StageProps) => !isTyped && setup.value.settings.data.kind === "table";

export function Inputs(stage: StageProps) {
  const { layer, isTyped, rowName, write } = stage;
  const explanation = isTyped
    ? "Each row is one sample: the numbers that the network is given."
    : `One update starts with one point. ${showsTable(stage) ? "Its columns, scaled to a similar size, are" : "These numbers are"} all that the network knows of it. Click the big picture to follow another.`;
  return (
    <StageFrame
      stage={stage}
      kind="inputs"
      explanation={explanation}
      chooses={layer.rows.length <= layer.input_count ? "row" : undefined}
    >
      <Rows
        name="Inputs X"
        height={layer.inputs.length}
        axis={{ shown: layer.rows.slice(0, -1), count: layer.input_count, name: rowName }}
        lines={bySample(
          "value",
          layer.inputs.map((row) => row.slice(0, -1)),
          write,
          false,
        )}
      />
      <p class="note">Every layer also gets a constant input of 1. Its weights are the biases.</p>
    </StageFrame>
  );
}

export function Sums(stage: StageProps) {
  const { layer, j, write } = stage;
  const term = ({ index, left, right }: SumTerm) =>
    index === layer.input_count ? `${factor(write(right))}\u00a0⟦bias⟧` : times(write(left), write(right));
  const lines = bySample("sum z", layer.sums, write);
  const isBatch = lines.length > 1;
  const explanation =
    "Each neuron multiplies every input by its own weight for it, adds them up, and adds its bias.";
  return (
    <StageFrame stage={stage} kind="sums" explanation={explanation} chooses="weight">
      <Equation
        name={`z_{${j}}`}
        formula={`Σ_{i} x_{i} w_{i,${j}} + b_{${j}}`}
        numbers={spellOut(layer.sum, write, term)}
        result={total(layer.sum, write)}
      />
      {isBatch && (
        <Rows
          name="Sums Z = X · W + b"
          height={lines.length}
          axis={neuronsOf(stage)}
          chosen={layer.column}
          lines={lines}
        />
      )}
      <Weights
        stage={stage}
        name="Weights W, with the biases b"
        values={layer.weights}
        withInputs
        below={isBatch ? [] : lines}
      />
    </StageFrame>
  );
}

export function Values(stage: StageProps) {
  const { worked, layer, isLast, j, columnAt, write } = stage;
  const scale = largest(layer.sums.flat());
  const sums = layer.sums[worked.sample].map((z) => write(z, scale));
  const mask = layer.masks[columnAt];
  const { label, about } = choiceOf(layer.activation);
  const isMasked = layer.masks.some((factor) => factor !== 1);
  const all = [...sums.map(power), ...(sums.length < layer.neurons ? ["…"] : [])].join(" + ");
  const [formula, numbers] =
    layer.activation === "softmax"
      ? [`${power("z")} / (the sum of ${power("z")} over all outputs)`, `${power(sums[columnAt])} / (${all})`]
      : [valueText(layer.activation, "z"), valueText(layer.activation, sums[columnAt])];
  const isBatch = layer.sums.length > 1;
  const name = isLast ? "output" : "activation";
  const results = bySample(`${name} a`, layer.values, (value) =>
    write(value, layer.activation === "linear" ? scale : 0),
  );
  const lines = [
    ...(isBatch ? [] : [{ label: "sum z", texts: sums }]),
    ...(isMasked ? [{ label: "kept k", texts: layer.masks.map((factor) => write(factor)) }] : []),
    ...results,
  ];
  return (
    <StageFrame
      stage={stage}
      kind="values"
      explanation={`${label}: ${about.replace(/^./, (first) => first.toLowerCase())}`}
      chooses="column"
    >
      <Equation
        name={`a_{${j}}`}
        formula={isMasked ? `${formula} × k` : formula}
        numbers={isMasked ? times(numbers, write(mask)) : numbers}
        result={results[worked.sample].texts[columnAt]}
      />
      <Rows
        name={`${isLast ? "Outputs" : "Activations"} A`}
        height={layer.sums.length}
        axis={neuronsOf(stage)}
        chosen={layer.column}
        lines={lines}
      />
      {isMasked && (
        <p class="note">
          <var>k</var> is 0 for a neuron that is switched off or dropped out. Dropout multiplies the others by
          more than 1, so that the average stays the same.
        </p>
      )}
    </StageFrame>
  );
}

function outputLines({ worked, layer, write }: StageProps): Line[] {
  return [
    { label: "output a", texts: layer.values[worked.sample].map((a) => write(a)) },
    { label: "target y", texts: worked.targets.map((y) => write(y)) },
  ];
}

export function Errors(stage: StageProps) {
  const { worked, layer, j, columnAt, write } = stage;
  const lines = outputLines(stage);
  const errors = worked.errors.map((error) => write(error));
  const explanation =
    "The target is what each output should have been. A positive error means that the output is too high.";
  return (
    <StageFrame stage={stage} kind="error" explanation={explanation} chooses="column">
      <Equation
        name={`error_{${j}}`}
        formula={`a_{${j}} − y_{${j}}`}
        numbers={difference(layer.values[worked.sample][columnAt], worked.targets[columnAt], write)}
        result={errors[columnAt]}
      />
      <Rows
        name="Errors"
        height={1}
        axis={neuronsOf(stage)}
        chosen={layer.column}
        lines={[...lines, { label: "error", texts: errors, isResult: true }]}
      />
      {showsTable(stage) && setup.value.task.classes === 0 && (
        <p class="note">Like the inputs, the target has been scaled, so it is not in the table's units.</p>
      )}
    </StageFrame>
  );
}

/** What each loss is for, its formula, and one output's part in it. */
const LOSSES: Record<Loss, { explanation: string; formula: string; part(y: string, a: string): string }> = {
  softmax_cross_entropy: {
    explanation:
      "Cross-entropy looks only at the probability given to the right class. The nearer to 1, the smaller the loss.",
    formula: "−Σ_{j} y_{j} ln(a_{j})",
    part: (y, a) => `−${y}\u00a0×\u00a0ln(${a})`,
  },
  sigmoid_binary_cross_entropy: {
    explanation:
      "Each output is a yes-or-no question, and its loss is high when it gives the right answer a low probability.",
    formula: "−Σ_{j} [y_{j} ln(a_{j}) + (1 − y_{j}) ln(1 − a_{j})]",
    part(y, a) {
      if (y === "1") return `−ln(${a})`;
      if (y === "0") return `−ln(1\u00a0−\u00a0${a})`;
      return `−[${y} ln(${a}) + (1 − ${y}) ln(1 − ${a})]`;
    },
  },
  half_squared_error: {
    explanation:
      "Squaring makes every error positive, and large errors count most. The half only makes the slope simpler.",
    formula: "Σ_{j} ½ (a_{j} − y_{j})²",
    part: (y, a) => `½\u00a0(${a}\u00a0−\u00a0${factor(y)})²`,
  },
};

export function LossStage(stage: StageProps) {
  const { worked, layer, columnName, write } = stage;
  const { loss } = worked;
  const { explanation, formula, part } = LOSSES[worked.loss_kind];
  const line = (label: string, key: "left" | "right" | "value") => ({
    label,
    texts: loss.terms.map((term) => write(term[key])),
    isResult: key === "value",
  });
  const operands = (y: number, a: number): [string, string] =>
    worked.loss_kind === "half_squared_error"
      ? [write.beside(y, a), write.beside(a, y)]
      : [write(y), write(a)];
  const isRounded =
    worked.loss_kind !== "half_squared_error" &&
    loss.terms.some(({ right }) => ["0", "1"].includes(write(right)));
  return (
    <StageFrame stage={stage} kind="loss" explanation={explanation}>
      <Equation
        name={worked.class_weight === 1 ? "L" : "L_{0}"}
        formula={formula}
        numbers={spellOut(loss, write, ({ left: y, right: a }) => part(...operands(y, a))).replaceAll(
          "+ −",
          "− ",
        )}
        result={write(loss.total)}
      />
      {worked.class_weight !== 1 && (
        <Equation
          name="L"
          formula="c × L_{0} ⟦c is the class weight⟧"
          numbers={times(write(worked.class_weight), write(loss.total))}
          result={write(worked.class_weight * loss.total)}
        />
      )}
      <Rows
        name="Parts of the loss"
        height={1}
        axis={{ shown: loss.terms.map(({ index }) => index), count: layer.neurons, name: columnName }}
        lines={[line("output a", "right"), line("target y", "left"), line("part of L", "value")]}
      />
      {isRounded && (
        <p class="note">
          An output that shows as 0 or 1 is rounded. The loss is calculated from its sum instead.
        </p>
      )}
      {layer.sums.length > 1 && (
        <p>
          Averaged over all {layer.sums.length} samples, the loss is <b>{write(worked.mean_loss)}</b>.
        </p>
      )}
    </StageFrame>
  );
}
