import type { Goal } from "../../../pkg/full/spiral_lab.js";
import { withWeights } from "../../state/exercise-draft.ts";
import { isReached, measureRun } from "../../state/lesson-goals.ts";
import { scores, setup } from "../../state/store.ts";
import { Button } from "../controls/Button.tsx";
import { BOUNDS, goalText, isAccuracy, measureName, SIDES } from "./measures.ts";
import { OptionalNumber } from "./OptionalNumber.tsx";

const SHARE = { min: 0, max: 1, whole: false };
const COUNT = { min: 1, max: 1e9, whole: true };
const RANGES = {
  test: SHARE,
  train: SHARE,
  loss: { ...COUNT, min: 0, whole: false },
  parameters: COUNT,
  step: COUNT,
};

function warningAbout(goal: Goal): string | undefined {
  const { test_points, parameters } = setup.value;
  if (goalText(goal, false) === "") return "Fill in at least one number, or the part has no goal.";
  if (goal.atLeast?.test !== undefined && test_points === 0) return "This data has no test points.";
  const metrics = scores.value?.metrics;
  if (withWeights.value && metrics && isReached(goal, measureRun(metrics, parameters), ""))
    return "The network that you are sharing meets this goal already.";
}

/** Calling `onChange` with nothing removes the goal. */
export function GoalEditor({ goal, onChange }: { goal: Goal; onChange(goal?: Goal): void }) {
  const isNumberTarget = setup.value.task.classes === 0;
  const warning = warningAbout(goal);
  return (
    <fieldset class="item-editor" aria-label="Goal">
      <div class="editor-row">
        <h4>Goal</h4>
        <Button look="quiet" icon="close" label="Remove the goal" onClick={() => onChange()} />
      </div>
      <div class="number-pairs">
        {BOUNDS.map(([name, side]) => (
          <OptionalNumber
            key={name}
            label={`${measureName(name, isNumberTarget)} ${SIDES[side]}`.replace(/^./, (first) =>
              first.toUpperCase(),
            )}
            range={RANGES[name]}
            percent={isAccuracy(name, isNumberTarget)}
            value={goal[side]?.[name]}
            onChange={(bound) => {
              const { [name]: _, ...others } = goal[side] ?? {};
              onChange({ ...goal, [side]: bound === undefined ? others : { ...others, [name]: bound } });
            }}
          />
        ))}
      </div>
      {warning && <p class="remark">{warning}</p>}
    </fieldset>
  );
}
