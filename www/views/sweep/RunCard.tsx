import type { Portrait } from "../../../pkg/full/spiral_lab.js";
import { percent, plural } from "../../format.ts";
import { loadPin, NAMES, type Pin, repeatPin, SEEDS, unpin } from "../../state/compare.ts";
import { Button } from "../controls/Button.tsx";
import { tip } from "../controls/Tooltip.tsx";
import { Pixels, Progress, shareDone, timeLeft } from "./parts.tsx";

/** Runs differ by dashes as well as by color. */
export const DASHES = [[], [6, 3], [2, 2], [8, 3, 2, 3]];
export const colorOf = (pin: Pin) => `--run-${pin.slot}`;

export function RunName({ pin }: { pin: Pin }) {
  return (
    <b class="run-name">
      {NAMES[pin.slot]}
      <svg viewBox="0 0 24 4" aria-hidden="true">
        <path d="M0 2h24" stroke={`var(${colorOf(pin)})`} stroke-dasharray={DASHES[pin.slot].join(" ")} />
      </svg>
    </b>
  );
}

function Repeat({ pin, steps }: { pin: Pin; steps: number }) {
  const job = pin.repeat.value;
  const name = NAMES[pin.slot];
  if (pin.summary.value !== undefined) {
    const failed = job?.cells.filter((cell) => cell.value?.metrics.diverged).length;
    return <p class="note">{failed ? `${failed} of ${SEEDS} seeds diverged` : `${SEEDS} seeds done`}</p>;
  }
  const isRunning = job?.isRunning.value;
  const about = `Train run ${name}’s settings again for ${plural(steps, "step")}, from ${SEEDS} sets of starting weights.`;
  return (
    <>
      <Button
        look="link"
        disabled={steps === 0}
        about={steps === 0 ? "This run has made no steps to repeat." : isRunning ? "Stop for now." : about}
        onClick={() => (isRunning ? job.stop() : repeatPin(pin, steps))}
      >
        {isRunning ? "Stop" : job ? `Continue from ${shareDone(job)}` : `Repeat with ${SEEDS} seeds`}
      </Button>
      {isRunning && (
        <>
          <Progress job={job} label={`Progress of repeating run ${name}`} />
          <p class="note">{timeLeft(job)}</p>
        </>
      )}
    </>
  );
}

export function RunCard({ pin, run }: { pin: Pin; run: Portrait }) {
  const name = NAMES[pin.slot];
  return (
    <section class="run-card" aria-label={`Run ${name}`}>
      <div class="run-head">
        <RunName pin={pin} />
        <Button look="quiet" icon="close" label={`Unpin run ${name}`} onClick={() => unpin(pin)} />
      </div>
      <button
        type="button"
        class="run-picture"
        aria-label={`Load run ${name}`}
        onClick={() => loadPin(pin)}
        {...tip(
          `${pin.isImages ? `The confusion matrix of run ${name}` : `What run ${name} predicts`} after ${plural(run.progress.step, "step")}. Click to load it.`,
        )}
      >
        <Pixels image={run.boundary} />
      </button>
      <Repeat pin={pin} steps={run.progress.step} />
    </section>
  );
}

export function SeedMap({ pin }: { pin: Pin }) {
  const summary = pin.summary.value;
  if (!summary) return null;
  const share = percent(summary.share, 0);
  const finding = pin.isCurve
    ? "One line for each seed"
    : pin.isImages
      ? `${share} of the test images get different answers, above all these`
      : `${share} is in dispute`;
  return (
    <div class="run-card">
      <RunName pin={pin} />
      <div class="run-picture">
        <Pixels image={summary.image} label={`Where the seeds of run ${NAMES[pin.slot]} disagree`} />
      </div>
      <p class="note">{finding}</p>
    </div>
  );
}
