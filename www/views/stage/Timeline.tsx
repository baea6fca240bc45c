import { useComputed } from "@preact/signals";
import { whole } from "../../format.ts";
import { rewind } from "../../state/actions.ts";
import { setup, status } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { Track } from "../controls/Slider.tsx";
import { listScale } from "../controls/scale.ts";

function Scrubber() {
  const { timeline, step } = status.value;
  return (
    <Track
      label="Timeline"
      about="Drag back to any earlier moment of the run. Play continues from there."
      value={step}
      text={`step ${whole(step)} of ${whole(timeline.at(-1) ?? step)}`}
      scale={listScale(timeline)}
      onChange={rewind}
    />
  );
}

function Counter({ of, about }: { of: "step" | "epoch"; about: string }) {
  const count = useComputed(() => whole(status.value[of]));
  const name = of === "step" ? "Step" : "Epoch";
  return (
    <span class="counter" data-tip={about}>
      {name}{" "}
      <output aria-label={`${name}s done`} aria-live="off">
        {count}
      </output>
    </span>
  );
}

export function Timeline() {
  const isStepAnEpoch = useComputed(
    () => setup.value.batch_size >= setup.value.train_points && status.value.step === status.value.epoch,
  ).value;
  const sameAsEpoch = isStepAnEpoch
    ? " Here each step uses all the training points, so it is also an epoch."
    : "";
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
      <Counter of="step" about={`A step is one update of the weights.${sameAsEpoch}`} />
      {!isStepAnEpoch && <Counter of="epoch" about="An epoch is one pass through all the training points." />}
    </div>
  );
}
