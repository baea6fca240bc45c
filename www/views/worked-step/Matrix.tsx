// A window on a matrix, with its true shape in the caption.

import { signedColor } from "../../draw/marks.ts";
import { whole } from "../../format.ts";
import { palette } from "../../state/display.ts";
import { Formula, largest } from "./math.tsx";
import { pick, type StageProps } from "./stages.ts";

/** How strongly the largest number is tinted, so that text stays readable on it. */
const TINT = 0.3;

export interface Line {
  label: string;
  texts: string[];
  /** Set apart as what the stage works out. */
  isResult?: boolean;
}

interface Axis {
  /** The indexes on show, out of `count`. */
  shown: number[];
  count: number;
  name(index: number): string;
}

function Caption({ name, shape, isCut }: { name: string; shape: [number, number]; isCut: boolean }) {
  return (
    <caption>
      <Formula>{name}</Formula>{" "}
      <span class="note">
        {shape.map(whole).join(" × ")}
        {isCut && ", in part"}
      </span>
    </caption>
  );
}

function Heads({ axis, chosen }: { axis: Axis; chosen?: number }) {
  return (
    <>
      {axis.shown.map((index) => (
        <th key={index} scope="col" class={index === chosen ? "chosen" : undefined}>
          <span>{axis.name(index)}</span>
        </th>
      ))}
    </>
  );
}

function Lines({ lines, chosenAt, span = 1 }: { lines: Line[]; chosenAt?: number; span?: number }) {
  return (
    <>
      {lines.map(({ label, texts, isResult }) => (
        <tr key={label} class={isResult ? "result-line" : undefined}>
          <th scope="row" colSpan={span}>
            <Formula>{label}</Formula>
          </th>
          {texts.map((text, at) => (
            <td key={at} class={at === chosenAt ? "chosen" : undefined}>
              {text}
            </td>
          ))}
        </tr>
      ))}
    </>
  );
}

interface RowsProps {
  name: string;
  /** How many rows the named matrix has. */
  height: number;
  axis: Axis;
  chosen?: number;
  lines: Line[];
}

/** Rows of numbers with a column per input or per neuron. */
export function Rows({ name, height, axis, chosen, lines }: RowsProps) {
  return (
    <table class="matrix">
      <Caption name={name} shape={[height, axis.count]} isCut={axis.shown.length < axis.count} />
      <thead>
        <tr>
          <td />
          <Heads axis={axis} chosen={chosen} />
        </tr>
      </thead>
      <tbody>
        <Lines lines={lines} chosenAt={axis.shown.indexOf(chosen ?? -1)} />
      </tbody>
    </table>
  );
}

export function neuronsOf({ layer, columnName }: StageProps): Axis {
  return { shown: layer.columns, count: layer.neurons, name: columnName };
}

interface WeightsProps {
  stage: StageProps;
  name: string;
  values: number[][];
  /** Puts the point's inputs beside the rows that they meet. */
  withInputs?: boolean;
  below?: Line[];
}

/** Numbers shaped like a layer's weights, with the bias row last. A click chooses a weight. */
export function Weights({ stage, name, values, withInputs, below = [] }: WeightsProps) {
  const { worked, layer, index, rowName, write } = stage;
  const strongest = largest(values.flat()) || 1;
  const isCut = layer.columns.length < layer.neurons || layer.rows.length <= layer.input_count;
  return (
    <table class="matrix">
      <Caption name={name} shape={[layer.input_count + 1, layer.neurons]} isCut={isCut} />
      <thead>
        <tr>
          <td />
          {withInputs && (
            <th scope="col">
              input <var>x</var>
            </th>
          )}
          <Heads axis={neuronsOf(stage)} chosen={layer.column} />
        </tr>
      </thead>
      <tbody>
        {layer.rows.map((row, i) => (
          <tr key={row} class={row === layer.input_count ? "bias-row" : undefined}>
            <th scope="row">
              <span>{rowName(row)}</span>
            </th>
            {withInputs && <td>{write(layer.inputs[worked.sample][i])}</td>}
            {layer.columns.map((column, k) => (
              <td
                key={column}
                class="entry"
                style={{ background: signedColor(palette.value, (TINT * values[i][k]) / strongest || 0) }}
              >
                {/* The menus above do the same for the keyboard, in two stops instead of twenty. */}
                <button
                  type="button"
                  tabIndex={-1}
                  aria-pressed={row === layer.row && column === layer.column}
                  onClick={() => pick(worked, index, row, column)}
                >
                  {write(values[i][k])}
                </button>
              </td>
            ))}
          </tr>
        ))}
        <Lines lines={below} chosenAt={stage.columnAt} span={withInputs ? 2 : 1} />
      </tbody>
    </table>
  );
}
