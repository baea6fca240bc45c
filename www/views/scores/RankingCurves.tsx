import type { ClassReport } from "../../../pkg/lean/spiral_lab.js";
import { fixed, percent } from "../../format.ts";
import { setup } from "../../state/store.ts";
import { ClassMark } from "../controls/Swatches.tsx";
import { type Place, Plot, pathThrough } from "./Plot.tsx";

type Pair = [number, number];

const SHARES = { range: [0, 1] as Pair, tickText: (value: number) => percent(value, 0) };

function lines(curve: Pair[], guess: Pair[], now: Pair | null) {
  return (place: Place) => {
    const path = (pairs: Pair[]) => pathThrough(pairs.map((pair) => place(...pair)));
    const [cx, cy] = place(...(now ?? [0, 0]));
    return (
      <>
        <path class="reference" d={path(guess)} />
        <path class="line" d={path(curve)} />
        {now && <circle class="now" cx={cx} cy={cy} r={4} />}
      </>
    );
  };
}

/** The ROC curve and the precision-recall curve of the positive class. */
export function RankingCurves({ ranking, positive, each, confusion }: ClassReport) {
  if (positive === null) return null;
  if (!ranking) return <p class="note">The curves need points of both classes.</p>;
  const { curve, roc_auc, average_precision } = ranking;
  const [{ precision, recall }, other] = [each[positive], each[1 - positive]];
  const sizes = confusion.map(([first, second]) => first + second);
  const chance = sizes[positive] / (sizes[0] + sizes[1]);
  const name = setup.value.schema.target.classes[positive];

  const roc = [[0, 0] as Pair, ...curve.map(([rate, found]): Pair => [rate, found])];
  // As steps, whose area is the average precision. A slope would claim precisions that no threshold has.
  const steps = curve.flatMap(([, found, right], index): Pair[] => [
    [curve[index - 1]?.[1] ?? 0, right],
    [found, right],
  ]);
  const diagonal = [0, 1].map((end): Pair => [end, end]);
  const level = [0, 1].map((end): Pair => [end, chance]);
  return (
    <>
      <div class="xy-plots">
        <Plot
          title={
            <>
              ROC curve <span class="note">area</span> <b>{fixed(roc_auc)}</b>
            </>
          }
          summary={`ROC curve for ${name}, with an area of ${fixed(roc_auc)}.`}
          across="False positive rate"
          up="Recall"
          {...SHARES}
        >
          {lines(roc, diagonal, [1 - (other.recall ?? 0), recall ?? 0])}
        </Plot>
        <Plot
          title={
            <>
              Precision-recall <span class="note">area</span> <b>{fixed(average_precision)}</b>
            </>
          }
          summary={`Precision-recall curve for ${name}, with an average precision of ${fixed(average_precision)}.`}
          across="Recall"
          up="Precision"
          {...SHARES}
        >
          {lines(steps, level, precision === null ? null : [recall ?? 0, precision])}
        </Plot>
      </div>
      <p class="note">
        The curves are for finding <ClassMark index={positive} />. The dot is this threshold, and the dashed
        line is guessing. The second area is the average precision.
      </p>
    </>
  );
}
