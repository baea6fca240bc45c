import { useComputed } from "@preact/signals";
import { whole } from "../../format.ts";
import { choose, isAtFinalStop, newWeights, replay, reset, step, togglePlay } from "../../state/actions.ts";
import { isPlayground, running, SPEEDS, speed, status, stepUnit } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { Button } from "../controls/Button.tsx";
import { Track } from "../controls/Slider.tsx";
import { listScale } from "../controls/scale.ts";

const SAME_WEIGHTS = "Go back to step 0, with the same starting weights.";
const OTHER_WEIGHTS = "Go back to step 0, with different random starting weights.";

export function Speed() {
  const isMax = speed.value === Infinity;
  const unit = isPlayground.value ? "epochs" : "steps";
  const about = `How many ${unit} are made each second. It never changes what is learned.`;
  return (
    <div class={`speed in-${unit}`}>
      <label for="speed" data-tip={about}>
        Speed
      </label>
      <Track
        id="speed"
        label="Speed"
        about={about}
        value={speed.value}
        text={isMax ? "Max" : `${whole(speed.value)} ${unit} a second`}
        scale={listScale(SPEEDS)}
        onChange={(value) => choose(speed, value)}
      />
      <span aria-hidden="true">
        {isMax ? "Max" : `${whole(speed.value)}${isPlayground.value ? " epochs" : ""}/s`}
      </span>
    </div>
  );
}

export function RunControls() {
  const isStuck = useComputed(() => !status.value.can_step || isAtFinalStop.value).value;
  return (
    <div class="run-controls">
      {shows("play") && (
        <Button
          look="primary"
          icon={running.value ? "pause" : "play"}
          about="Start or stop the training. Space does the same."
          disabled={isStuck}
          onClick={togglePlay}
        >
          {running.value ? "Pause" : "Play"}
        </Button>
      )}
      {shows("step") && (
        <Button
          icon="step"
          about={
            stepUnit.value === "epoch"
              ? "Finish one pass through the training points."
              : "Update the weights once."
          }
          disabled={isStuck}
          onClick={() => step()}
        >
          Step
        </Button>
      )}
      {shows("reset") && (
        <Button icon="reset" about={isPlayground.value ? OTHER_WEIGHTS : SAME_WEIGHTS} onClick={reset}>
          Reset
        </Button>
      )}
      {shows("new_weights") &&
        (isPlayground.value ? (
          <Button about={SAME_WEIGHTS} onClick={replay}>
            Replay
          </Button>
        ) : (
          <Button about={OTHER_WEIGHTS} onClick={newWeights}>
            New weights
          </Button>
        ))}
    </div>
  );
}
