// For a number target: the errors in its own units, and predicted against actual.

import { coordinate, short } from "../../format.ts";
import { useBaselines } from "../../state/baselines.ts";
import { setup } from "../../state/store.ts";
import { untranslated } from "../translation.ts";
import { Plot, pathThrough } from "./Plot.tsx";
import { SampleNote, type SplitProps, useReport } from "./report.tsx";

/** The actual values, with a margin. Predictions do not move the axes: one beyond them sits on the edge. */
function rangeOf(pairs: [number, number][]): [number, number] {
  const actual = pairs.map(([value]) => value);
  const [low, high] = [Math.min(...actual), Math.max(...actual)];
  const margin = 0.08 * (high - low) || Math.max(1, Math.abs(low) / 10);
  return [low - margin, high + margin];
}

export function Errors({ split }: SplitProps) {
  const report = useReport(split);
  const baselines = useBaselines().value;
  if (!report?.number) return null;
  const { mean_absolute_error, root_mean_squared_error, pairs } = report.number;
  const { schema, settings } = setup.value;
  const [low, high] = rangeOf(pairs);
  const errors = [mean_absolute_error, baselines?.linear_error[split], baselines?.constant_error[split]];
  return (
    <>
      <table class="figures">
        <thead>
          <tr>
            <th scope="col">
              In units of <span {...untranslated}>{schema.target.name}</span>
            </th>
            <th scope="col">Network</th>
            <th scope="col">Linear model</th>
            <th scope="col">Constant guess</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <th
              scope="row"
              data-tip="The mean absolute error: how far a prediction is from the actual value on average."
            >
              Typical error
            </th>
            {errors.map((error, index) => (
              <td key={index}>{error == null ? "…" : short(error, 3)}</td>
            ))}
          </tr>
        </tbody>
      </table>
      <div class="xy-plots">
        <Plot
          title={
            <>
              Predicted against actual{" "}
              <span class="note">(root mean squared error: {short(root_mean_squared_error, 3)})</span>
            </>
          }
          summary={`Predicted against actual ${schema.target.name}. The typical error is ${short(mean_absolute_error, 3)}.`}
          across="Actual"
          up="Predicted"
          range={[low, high]}
          tickText={(value) => coordinate(value, high - low)}
        >
          {(place) => (
            <>
              <path class="reference" d={pathThrough([place(low, low), place(high, high)])} />
              <path class="dots" d={pairs.map((pair) => `M${place(...pair)}h0`).join("")} />
            </>
          )}
        </Plot>
      </div>
      <p class="note">
        A perfect prediction lies on the dashed line. The loss is half the squared error
        {settings.data.kind === "table" &&
          " in standardized units, where the training rows have a spread of 1"}
        .
      </p>
      <SampleNote split={split} report={report} />
    </>
  );
}
