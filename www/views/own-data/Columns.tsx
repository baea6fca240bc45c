// The top of a table, with what each column is taken for.

import { useComputed } from "@preact/signals";
import type { ColumnKind, ColumnSummary, Plan, TableSummary } from "../../../pkg/full/spiral_lab.js";
import { plural, short, whole } from "../../format.ts";
import { Button } from "../controls/Button.tsx";
import { tip } from "../controls/Tooltip.tsx";
import { useFirstFew } from "./paging.tsx";
import type { Reading } from "./reading.ts";

const ROWS_SHOWN = 6;

interface ColumnsProps {
  reading: Reading;
  summary: TableSummary;
  plan: Plan;
}

function facts({ mean, distinct, missing, unfit }: ColumnSummary): string {
  const values = mean === null || unfit ? plural(distinct, "value") : `mean ${short(mean)}`;
  return missing > 0 ? `${values}, ${whole(missing)} missing` : values;
}

export function Columns({ reading, summary, plan }: ColumnsProps) {
  const [columns, more] = useFirstFew(summary.columns, "columns");
  const isReading = useComputed(() => reading.progress.value !== null);
  const used = new Set(plan.features);
  const others = [...summary.columns.keys()].filter((index) => index !== plan.target);
  const use = (wanted: (index: number) => boolean) => reading.changePlan({ features: others.filter(wanted) });
  const look = (index: number) => (index === plan.target ? "target" : used.has(index) ? "used" : "unused");
  const rows = summary.first_rows.slice(0, ROWS_SHOWN);

  const head = (column: ColumnSummary, index: number) => (
    <th key={column.label} class={look(index)} scope="col">
      <label data-tip={column.label}>
        <input
          type="checkbox"
          hidden={index === plan.target}
          checked={used.has(index)}
          onChange={() => use((other) => used.has(other) !== (other === index))}
        />
        <span class="clipped">{column.label}</span>
      </label>
      <select
        aria-label={`Kind of ${column.label}`}
        value={reading.options.value.kinds?.[index] ?? column.kind}
        onChange={(event) => reading.setKind(index, event.currentTarget.value as ColumnKind)}
        {...tip("A number is one input. Text gets an input for each different value.")}
      >
        <option value="number">Number</option>
        <option value="text">Text</option>
      </select>
      <small>
        {index === plan.target ? "to predict" : used.has(index) ? "input" : (column.unfit ?? "left out")}
      </small>
      <small>{facts(column)}</small>
    </th>
  );

  return (
    <div class="stack preview-columns" aria-busy={isReading}>
      <div class="button-row">
        <span>From the checked columns</span>
        <Button look="link" onClick={() => use(() => true)}>
          Check all
        </Button>
        <Button look="link" onClick={() => use(() => false)}>
          Check none
        </Button>
        {more}
        <span class="note">
          First {whole(rows.length)} of {plural(summary.rows, "row")}
        </span>
      </div>
      <div class="sheet">
        <table aria-label="The first rows">
          <thead>
            <tr>{columns.map(head)}</tr>
          </thead>
          <tbody>
            {rows.map((cells) => (
              <tr key={cells}>
                {columns.map(({ label }, index) => (
                  <td key={label} class={look(index)}>
                    <span class="clipped">{cells[index]}</span>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
