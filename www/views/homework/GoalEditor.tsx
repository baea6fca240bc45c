import type { Goal, Measures } from "../../../pkg/full/spiral_lab.js";
import { editPart } from "../../state/exercise-draft.ts";
import { setup } from "../../state/store.ts";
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
  if (goalText(goal, false) === "") return "Fill in at least one number, or the part has no goal.";
  if (goal.atLeast?.test !== undefined && setup.value.test_points === 0)
    return "This data has no test points.";
}

export function GoalEditor({ partId, goal }: { partId: number; goal: Goal }) {
  const isNumberTarget = setup.value.task.classes === 0;
  const warning = warningAbout(goal);
  const remove = () => editPart(partId, (part) => Object.assign(part, { goal: undefined }));
  const setBound = (name: keyof Measures, side: keyof Goal, bound?: number) =>
    editPart(partId, ({ goal: now }) => {
      const { [name]: _, ...others } = now?.[side] ?? {};
      if (now) now[side] = bound === undefined ? others : { ...others, [name]: bound };
    });
  return (
    <fieldset class="item-editor" aria-label="Goal">
      <div class="editor-row">
        <h4>Goal</h4>
        <Button look="quiet" icon="close" label="Remove the goal" onClick={remove} />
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
            onChange={(bound) => setBound(name, side, bound)}
          />
        ))}
      </div>
      {warning && <p class="remark">{warning}</p>}
    </fieldset>
  );
}
