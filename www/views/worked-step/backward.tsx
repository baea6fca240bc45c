// From the loss back to each weight's gradient.

import type { Nudge } from "../../../pkg/lean/spiral_lab.js";
import { fixed, plural } from "../../format.ts";
import { nudgeSize } from "../../state/worked-step.ts";
import { Segmented } from "../controls/Segmented.tsx";
import { slopeText } from "./activations.ts";
import { neuronsOf, Rows, Weights } from "./Matrix.tsx";
import { difference, Equation, spellOut, times, total } from "./math.tsx";
import { StageFrame } from "./StageFrame.tsx";
import type { StageProps } from "./stages.ts";

interface Factor {
  symbol: string;
  meaning: string;
  formula: string;
  numbers: string;
  result: string;
}

/** The factors whose product is the chosen neuron's delta, starting from the loss. */
function factorsOfDelta({ worked, layer, j, columnAt, write }: StageProps): Factor[] {
  const [z, a] = [layer.sums, layer.values].map((rows) => rows[worked.sample][columnAt]);
  const y = worked.targets[columnAt];
  const weight = worked.class_weight;
  const weighted = (text: string, factor: string) => (weight === 1 ? text : times(factor, `(${text})`));
  const error = () => ({
    formula: weighted(`a_{${j}} − y_{${j}}`, "c"),
    numbers: weighted(difference(a, y, write), write(weight)),
    result: write(weight * worked.errors[columnAt]),
  });
  if (!layer.value_gradient && worked.loss_kind !== "half_squared_error") {
    return [{ symbol: "∂L/∂z", meaning: "how the loss changes with the sum", ...error() }];
  }
  const valueGradient = layer.value_gradient
    ? {
        formula: `Σ_{n} w_{${j},n} δ_{n} ⟦over the next layer⟧`,
        numbers: spellOut(layer.value_gradient, write),
        result: total(layer.value_gradient, write),
      }
    : error();
  const mask = layer.masks[columnAt];
  const slope = (z: string, a: string, k: string) =>
    mask === 0
      ? "0 ⟦this neuron is left out⟧"
      : times(slopeText(layer.activation, z, a), ...(mask === 1 ? [] : [k]));
  return [
    { symbol: "∂L/∂a", meaning: "how the loss changes with the activation", ...valueGradient },
    {
      symbol: "∂a/∂z",
      meaning: "how the activation changes with the sum",
      formula: slope("z", mask === 1 ? "a" : "(a/k)", "k"),
      numbers: mask === 0 ? "" : slope(write(z), write.beside(a / mask, Math.sign(a)), write(mask)),
      result: write(layer.slopes[columnAt]),
    },
  ];
}

export function Deltas(stage: StageProps) {
  const { layer, isLast, j, columnAt, write } = stage;
  const links = factorsOfDelta(stage);
  const texts = (numbers: number[]) => numbers.map((number) => write(number));
  const deltas = { label: "delta δ", texts: texts(layer.deltas), isResult: true };
  const isShort = links.length === 1;
  const explanation = isLast
    ? `Now we go backward. A neuron's delta δ says how fast the loss rises with its sum. ${isShort ? `With this loss, it is simply the error${stage.worked.class_weight === 1 ? "" : " times the class weight c"}.` : ""}`
    : "A hidden neuron has no target. It takes a share of the next layer's deltas, by the weights that lead there.";
  return (
    <StageFrame stage={stage} kind="deltas" explanation={explanation} chooses="column">
      {links.map((link) => (
        <Equation key={link.symbol} {...link} name={isShort ? `δ_{${j}}` : link.symbol} />
      ))}
      {!isShort && (
        <Equation
          name={`δ_{${j}}`}
          formula="∂L/∂a × ∂a/∂z"
          numbers={times(...links.map(({ result }) => result))}
          result={deltas.texts[columnAt]}
        />
      )}
      <Rows
        name="Deltas Δ"
        height={1}
        axis={neuronsOf(stage)}
        chosen={layer.column}
        lines={isShort ? [deltas] : [{ label: "slope ∂a/∂z", texts: texts(layer.slopes) }, deltas]}
      />
    </StageFrame>
  );
}

export function Gradients(stage: StageProps) {
  const { worked, layer, j, w, isBias, rowAt, columnAt, write } = stage;
  const explanation =
    "A weight's gradient is its input times its neuron's delta. Click any one to follow it.";
  return (
    <StageFrame stage={stage} kind="gradients" explanation={explanation} chooses="weight">
      <Equation
        name={`∂L/∂${w}`}
        formula={`${isBias ? "1" : `x_{${layer.row + 1}}`} × δ_{${j}}`}
        numbers={times(write(layer.inputs[worked.sample][rowAt]), write(layer.deltas[columnAt]))}
        result={write(layer.gradients[rowAt][columnAt])}
      />
      <Weights
        stage={stage}
        name="Gradients X^{T} · Δ"
        values={layer.gradients}
        withInputs
        below={[{ label: "delta δ", texts: layer.deltas.map((delta) => write(delta)) }]}
      />
    </StageFrame>
  );
}

export function Chain(stage: StageProps) {
  const { worked, layer, w, isBias, rowAt, columnAt, write } = stage;
  const input = write(layer.inputs[worked.sample][rowAt]);
  const links = [
    ...factorsOfDelta(stage),
    {
      symbol: `∂z/∂${isBias ? "b" : "w"}`,
      meaning: `how the sum changes with the ${isBias ? "bias" : "weight"}`,
      formula: isBias ? "1" : `x_{${layer.row + 1}} ⟦its input⟧`,
      numbers: "",
      result: input,
    },
  ];
  const explanation =
    "The weight moves the sum, the sum moves the activation, and that moves the loss. The rates multiply.";
  return (
    <StageFrame stage={stage} kind="chain" explanation={explanation} chooses="any">
      <Equation
        name={`∂L/∂${w}`}
        formula={times(...links.map(({ symbol }) => symbol))}
        numbers={times(...links.map(({ result }) => result))}
        result={write(layer.gradients[rowAt][columnAt])}
      />
      {links.map((link) => (
        <div key={link.symbol} class="chain-factor">
          <p class="note">{link.meaning}</p>
          <Equation {...link} name={link.symbol} />
        </div>
      ))}
      {isBias && layer.shares_bias && (
        <p>
          This bias is shared, so the gradients of all its neurons add up, to <b>{write(layer.gradient)}</b>.
        </p>
      )}
    </StageFrame>
  );
}

const NUDGES = ["0.1", "0.01", "0.001"];

/** Only the decimals that are larger than `uncertainty`. */
const decimalsFor = (uncertainty: number) =>
  Math.max(0, Math.min(9, Math.floor(-Math.log10(2 * uncertainty))));

function Comparison({ nudge, stage: { layer, w, write } }: { nudge: Nudge; stage: StageProps }) {
  const decimals = decimalsFor(nudge.rounding / nudge.by);
  if (decimals === 0 || ![nudge.slope, nudge.rounding].every(Number.isFinite)) {
    return <p>With numbers this large, the rounding error of 32 bits is larger than the nudge.</p>;
  }
  const [above, below] = [nudge.above, nudge.below].map((loss) => loss.toFixed(decimalsFor(nudge.rounding)));
  const [slope, gradient] = [nudge.slope, layer.gradient].map((value) => fixed(value, decimals));
  const verdict =
    Math.abs(nudge.slope - layer.gradient) <= 10 ** -decimals
      ? `They agree to within the ${plural(decimals, "decimal")} that 32-bit numbers can give at this nudge.`
      : nudge.crosses_corner
        ? "They differ because this nudge carries a neuron over the corner of its activation. Try a smaller one."
        : "They differ because the loss curves over a nudge this large. A smaller one comes closer.";
  return (
    <>
      <Equation
        name="slope"
        formula={`[L(${w} + h) − L(${w} − h)] / (2 h)`}
        numbers={`(${above} − ${below}) / ${write(2 * nudge.by)}`}
        result={slope}
      />
      <p>
        The chain rule gave <b>{gradient}</b>. {verdict}
      </p>
    </>
  );
}

export function Nudging(stage: StageProps) {
  const explanation =
    "No calculus needed: move the weight a little each way, run the point again, and see how the loss changes.";
  const { nudge } = stage.worked;
  if (!nudge) return null;
  return (
    <StageFrame stage={stage} kind="nudge" explanation={explanation} chooses="any">
      <div class="field">
        <span>
          Nudge <var>h</var>
        </span>
        <Segmented
          label="Nudge"
          value={String(nudgeSize.value)}
          choices={NUDGES.map((value) => ({
            value,
            label: value,
            about: `Move the weight by ${value} each way.`,
          }))}
          onChange={(value) => {
            nudgeSize.value = Number(value);
          }}
        />
      </div>
      <Comparison nudge={nudge} stage={stage} />
    </StageFrame>
  );
}
