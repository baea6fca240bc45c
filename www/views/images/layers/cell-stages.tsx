// The stages that follow one cell of a convolution forward through its pool, and back.

import type { ComponentType } from "preact";
import type { WorkedCell } from "../../../../pkg/lean/spiral_lab.js";
import { signedColor } from "../../../draw/marks.ts";
import { plural } from "../../../format.ts";
import { palette } from "../../../state/display.ts";
import { setup } from "../../../state/store.ts";
import { kindOf } from "../../network/names.ts";
import { untranslated } from "../../translation.ts";
import { slopeText, valueText } from "../../worked-step/activations.ts";
import {
  Equation,
  Formula,
  factor,
  largest,
  spellOut,
  times,
  total,
  writer,
} from "../../worked-step/math.tsx";
import { rowAndColumn, sourceName } from "./cells.ts";
import { SourceSelect } from "./pictures.tsx";

export interface CellStageProps {
  conv: WorkedCell;
  /** The cell of the pool whose block holds the convolution's cell. */
  pool?: WorkedCell;
  onWeight(weight: number): void;
}

const write = writer(4);
const writeShort = writer(3);
const plus = (...numbers: number[]) => numbers.map((number) => factor(write(number))).join(" + ");
const activationOf = ({ layer }: WorkedCell) => setup.value.settings.hidden[layer].activation;

interface GridProps {
  name: string;
  numbers: number[];
  chosen: number;
  onChoose?(at: number): void;
}

/** A square of numbers, tinted by their sign and size. */
function Grid({ name, numbers, chosen, onChoose }: GridProps) {
  const side = Math.round(Math.sqrt(numbers.length));
  const scale = 3 * largest(numbers) || 1;
  const entry = (at: number) => (
    <td
      key={at}
      class={at === chosen ? "chosen" : ""}
      style={{ background: signedColor(palette.value, numbers[at] / scale) }}
    >
      {onChoose ? (
        <button type="button" aria-pressed={at === chosen} onClick={() => onChoose(at)}>
          {writeShort(numbers[at])}
        </button>
      ) : (
        writeShort(numbers[at])
      )}
    </td>
  );
  return (
    <table class="number-square">
      <caption>
        <Formula>{name}</Formula>
      </caption>
      <tbody {...untranslated}>
        {Array.from({ length: side }, (_, row) => (
          <tr key={row}>{Array.from({ length: side }, (_, column) => entry(row * side + column))}</tr>
        ))}
      </tbody>
    </table>
  );
}

function Products({ conv, onWeight }: CellStageProps) {
  const { inputs, weights, products, weight: chosen, geometry } = conv;
  return (
    <>
      <p>
        Each number in the cell's patch is multiplied by the filter's weight in the same place.
        {geometry.padding > 0 && " Places beyond the edge count as 0."}
      </p>
      <Equation
        name="product"
        formula="x × w"
        numbers={times(write(inputs[chosen]), write(weights[chosen]))}
        result={write(products[chosen])}
      />
      <div class="choosers">
        <SourceSelect layer={conv.layer} count={geometry.input[0]} />
      </div>
      <div class="number-squares">
        <Grid name="Patch x" numbers={inputs} chosen={chosen} />
        <Grid name="Filter w" numbers={weights} chosen={chosen} onChoose={onWeight} />
        <Grid name="Products" numbers={products} chosen={chosen} />
      </div>
    </>
  );
}

function SumAndValue({ conv }: CellStageProps) {
  const { products, subtotal, others, bias, sum, value, geometry } = conv;
  const hasOthers = geometry.input[0] > 1;
  const added = products.filter((product) => product !== 0);
  const activation = activationOf(conv);
  return (
    <>
      <p>
        The products and the bias add up to the cell's sum. The activation turns that into its value.
        {hasOthers &&
          ` These products are for ${sourceName(conv.layer, conv.source)}. The rest come from ${plural(geometry.input[0] - 1, "other input map")}.`}
      </p>
      <Equation
        name="z"
        formula={hasOthers ? "products + the rest + b" : "products + b"}
        numbers={hasOthers ? plus(subtotal, others, bias) : plus(subtotal, bias)}
        result={write(sum, largest([subtotal, others, bias]))}
      />
      <Equation
        name="a"
        formula={valueText(activation, "z")}
        numbers={valueText(activation, write(sum))}
        result={write(value)}
      />
      <div class="chain-factor">
        <Equation
          name="products"
          formula="Σ x × w ⟦without the zeros⟧"
          numbers={plus(...added)}
          result={write(subtotal, largest(products))}
        />
      </div>
    </>
  );
}

function placeInBlock(conv: WorkedCell, { window: [top, left, side] }: WorkedCell): number {
  const [row, column] = rowAndColumn(conv.cell, conv.geometry);
  return (row - top) * side + column - left;
}

const NO_BLOCK = (
  <p>This cell is left over at the edge, in no block of the pool. It has no effect on the loss.</p>
);

function Pooling({ conv, pool }: CellStageProps) {
  if (!pool) return NO_BLOCK;
  const isMax = kindOf(pool.layer) === "max_pool";
  const { inputs } = pool;
  return (
    <>
      <p>
        The pool replaces the cell and its neighbors by one number: their {isMax ? "largest" : "average"}.
      </p>
      <Equation
        name="p"
        formula={isMax ? "the largest a" : `Σ a / ${inputs.length}`}
        numbers={
          isMax
            ? `max(${inputs.map((input) => write(input)).join(", ")})`
            : `(${plus(...inputs)}) / ${inputs.length}`
        }
        result={write(pool.value)}
      />
      <div class="number-squares">
        <Grid name="Block of values a" numbers={inputs} chosen={placeInBlock(conv, pool)} />
      </div>
    </>
  );
}

function Loss({ conv, of, gradient }: { conv: WorkedCell; of: string; gradient: number }) {
  const name = setup.value.schema.target.classes[conv.label];
  return (
    <p>
      With the true class “{name}”, this image's loss is <Formula>{`L = ${write(conv.loss)}`}</Formula>.
      Backpropagation through the later layers gives <Formula>{`∂L/∂${of} = ${write(gradient)}`}</Formula>.
    </p>
  );
}

function PoolGradient({ conv, pool }: CellStageProps) {
  if (!pool) return NO_BLOCK;
  const isMax = kindOf(pool.layer) === "max_pool";
  const at = placeInBlock(conv, pool);
  const share = isMax ? (pool.inputs.indexOf(pool.value) === at ? "1" : "0") : `1/${pool.inputs.length}`;
  return (
    <>
      <Loss conv={conv} of="p" gradient={pool.delta} />
      <p>
        {isMax
          ? "Only the largest value reached the loss, so it gets the whole gradient. In a tie, the first gets it."
          : "Each value of the block gets an equal share of the gradient."}
      </p>
      <Equation
        name="∂L/∂a"
        formula="∂L/∂p × ∂p/∂a"
        numbers={times(write(pool.delta), share)}
        result={write(conv.arriving)}
      />
      <div class="number-squares">
        <Grid name="Values a" numbers={pool.inputs} chosen={at} />
        <Grid name="Gradients ∂L/∂a" numbers={pool.passed_back} chosen={at} />
      </div>
    </>
  );
}

function Delta({ conv, pool }: CellStageProps) {
  const { arriving, slope, delta } = conv;
  return (
    <>
      {!pool && <Loss conv={conv} of="a" gradient={arriving} />}
      <p>
        The activation's slope turns that into δ, the gradient of the cell's sum. Each weight passes δ back to
        its input.
      </p>
      <Equation
        name="δ"
        formula={`∂L/∂a × ${slopeText(activationOf(conv), "z", "a")}`}
        numbers={times(write(arriving), write(slope))}
        result={write(delta)}
      />
      <div class="number-squares">
        <Grid name="This cell's part of ∂L/∂x: w × δ" numbers={conv.passed_back} chosen={-1} />
      </div>
    </>
  );
}

function FilterGradient({ conv, onWeight }: CellStageProps) {
  const { gradient, geometry } = conv;
  const cells = plural(geometry.output[1] * geometry.output[2], "cell");
  const term = ({ index, left, right }: (typeof gradient.terms)[number]) =>
    times(write(left), write(right)) + (index === conv.cell ? "\u00a0⟦this\u00a0cell⟧" : "");
  return (
    <>
      <p>The map's {cells} share the filter, so each adds to the gradient of every weight.</p>
      <Equation
        name="∂L/∂w"
        formula="Σ x × δ"
        numbers={spellOut(gradient, write, term)}
        result={total(gradient, write)}
      />
      <Equation name="∂L/∂b" formula="Σ δ" result={write(conv.bias_gradient)} />
      <div class="choosers">
        <SourceSelect layer={conv.layer} count={geometry.input[0]} />
      </div>
      <div class="number-squares">
        <Grid name="Gradients ∂L/∂w" numbers={conv.gradients} chosen={conv.weight} onChoose={onWeight} />
      </div>
      <p class="note">
        These are for this image alone, without dropout or a penalty. An update averages them over its batch.
      </p>
    </>
  );
}

export const CELL_STAGES: {
  id: string;
  title: string;
  View: ComponentType<CellStageProps>;
  isOfPool?: true;
}[] = [
  { id: "cell-products", title: "Patch times filter", View: Products },
  { id: "cell-value", title: "Sum and activation", View: SumAndValue },
  { id: "cell-pool", title: "The pool", View: Pooling, isOfPool: true },
  { id: "cell-pool-gradient", title: "Back through the pool", View: PoolGradient, isOfPool: true },
  { id: "cell-delta", title: "Back through the cell", View: Delta },
  { id: "cell-gradient", title: "The filter's gradient", View: FilterGradient },
];
