// What Auto-fit has tried.

import type { FitMethod } from "../../../pkg/full/spiral_lab.js";
import { fixed, percent, plural, short, whole } from "../../format.ts";
import { isFitting, tried } from "../../state/fit.ts";
import { setup } from "../../state/store.ts";

const METHODS: Record<FitMethod, string> = {
  cross_validation:
    "Scored by cross-validation: the training and validation points are cut into 5 parts, and each part is held out once.",
  validation: "Scored on the validation points.",
  hold_out: "Scored on a fifth of the training points, which was held out for this.",
};

function outcome(): string {
  const fit = tried.value;
  if (isFitting.value)
    return fit ? `Trying ${plural(fit.left, "more penalty", "more penalties")}…` : "Trying…";
  if (!fit) return "Press Auto-fit, under the curves, to choose the L2 penalty and when to stop.";
  if (fit.left > 0) return "Stopped early. The run is unchanged.";
  return `Chosen: an L2 penalty of ${short(fit.best.l2)}, for ${plural(fit.best.step, "step")}.`;
}

export function Trials() {
  const fit = tried.value;
  const isClasses = setup.value.task.classes > 0;
  const highest = Math.max(1e-9, ...(fit?.trials.map(({ loss }) => loss) ?? []));
  return (
    <>
      <p aria-live="polite">{outcome()}</p>
      {fit && (
        <>
          <table class="figures with-bars" aria-label="Penalties tried">
            <thead>
              <tr>
                <th scope="col">L2 penalty</th>
                <td />
                <th scope="col" data-tip="On points that were held out. The lowest is chosen.">
                  Loss
                </th>
                <th scope="col">{isClasses ? "Accuracy" : "R²"}</th>
                <th scope="col" data-tip="The step at which that loss was lowest.">
                  Best step
                </th>
              </tr>
            </thead>
            <tbody>
              {fit.trials.map(({ l2, loss, quality, step }) => (
                <tr key={l2} class={l2 === fit.best.l2 ? "chosen" : "passed-over"}>
                  <th scope="row">{short(l2)}</th>
                  <td>
                    <span class="figure-bar" style={{ width: `${(100 * loss) / highest}%` }} />
                  </td>
                  <td>{fixed(loss)}</td>
                  <td>{quality === null ? "–" : (isClasses ? percent : fixed)(quality)}</td>
                  <td>{whole(step)}</td>
                </tr>
              ))}
            </tbody>
          </table>
          <p class="note">{METHODS[fit.method]} The test points are not used.</p>
        </>
      )}
    </>
  );
}
