import { useComputed } from "@preact/signals";
import { whole } from "../../format.ts";
import { rewind } from "../../state/actions.ts";
import { status } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { Track } from "../controls/Slider.tsx";
import { listScale } from "../controls/scale.ts";

function Scrubber() {
  const { timeline, step } = status.value;
  return (
    <Track
      label="Timeline"
      about="Drag back to any earlier moment of the run. Play trains on from there."
      value={step}
      text={`step ${whole(step)} of ${whole(timeline.at(-1) ?? step)}`}
      scale={listScale(timeline)}
      onChange={rewind}
    />
  );
}

export function Timeline() {
  const steps = useComputed(() => whole(status.value.step));
  const epochs = useComputed(() => whole(status.value.epoch));
  return (
    <div class="timeline">
      {shows("timeline") && (
        <>
          <span class="note" aria-hidden="true">
            Timeline
          </span>
          <Scrubber />
        </>
      )}
      <span class="counter" data-tip="A step is one update of the weights.">
        Step{" "}
        <output aria-label="Steps done" aria-live="off">
          {steps}
        </output>
      </span>
      <span class="counter" data-tip="An epoch is one pass through all the training points.">
        Epoch{" "}
        <output aria-label="Epochs done" aria-live="off">
          {epochs}
        </output>
      </span>
    </div>
  );
}
