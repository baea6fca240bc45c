import { useComputed } from "@preact/signals";
import { whole } from "../../format.ts";
import { isAtFinalStop } from "../../state/actions.ts";
import { hasBlownUp, isAtStop, playing, running, settings, setup, status } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { BlowUp, Diagnosis } from "../explain/Diagnosis.tsx";
import { Recovery } from "../explain/Recovery.tsx";
import { Hint } from "./Hint.tsx";

/** Why the run is standing still, if it is not simply paused. */
function haltText(): string {
  const { resting, at_best, epoch, step, timeline } = status.value;
  if (setup.value.train_points === 0) return "There are no training points yet.";
  if (at_best && !isAtStop.value)
    return `Ended on step ${whole(step)}, where the validation loss was lowest. Play continues past it.`;
  if (step < (timeline.at(-1) ?? 0)) return "This is an earlier step. Play continues from here.";
  if (isAtFinalStop.value) return `Stopped at epoch ${whole(epoch)}, where this exercise ends.`;
  if (isAtStop.value) return `Stopped at epoch ${whole(epoch)}. Play continues past it.`;
  const isResting = resting && playing.value && !running.value;
  return isResting ? "Resting: the loss has stopped improving. Any change continues the run." : "";
}

/** One quiet line under the picture. */
export function StatusLine() {
  const halt = useComputed(haltText).value;
  const hasStep = settings.value.hidden.some((layer) => layer.activation === "step");
  return (
    <div class="status-line" role="status">
      <Recovery />
      {shows("diagnoses") ? (
        <Diagnosis>
          {hasStep && (
            <p>The step activation has no gradient, so its layer and those before it cannot learn.</p>
          )}
        </Diagnosis>
      ) : (
        hasBlownUp.value && <BlowUp />
      )}
      {halt && !hasBlownUp.value && <p class="note">{halt}</p>}
      <Hint />
    </div>
  );
}
