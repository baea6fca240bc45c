import { useQuery } from "../../engine/queries.ts";
import { plural, short, whole } from "../../format.ts";
import { complain } from "../../state/notices.ts";
import {
  type Axes,
  axes,
  chooseAxis,
  continueSweep,
  grid,
  startSweep,
  steps,
  sweepSide,
} from "../../state/sweep.ts";
import { Button } from "../controls/Button.tsx";
import { NumberField } from "../controls/NumberField.tsx";
import { Select } from "../controls/Select.tsx";
import { CellGrid, ScoreKey } from "./CellGrid.tsx";
import { estimate, Progress, shareDone, timeLeft } from "./parts.tsx";
import { currentPreview, isOffline, preview, usePreview } from "./preview.ts";
import "./sweep.css";

async function run(): Promise<void> {
  const next = await currentPreview();
  if (typeof next?.plan === "string") complain(next.plan);
  else if (next) await startSweep(next.titles);
}

/** What the button would start, and how long that takes. */
function Forecast() {
  const plan = preview.value?.plan;
  return typeof plan === "object" ? `${plural(plan.seconds.length, "network")}, ${estimate(plan)}` : "";
}

function Status() {
  const job = grid.value?.job;
  if (!job?.isRunning.value) return <Forecast />;
  return [shareDone(job), timeLeft(job)].filter(Boolean).join(", ");
}

export function SweepActions() {
  const job = grid.value?.job;
  const isRunning = job?.isRunning.value;
  return (
    <>
      <span class="note many-status">
        <Status />
      </span>
      <Button
        look={isRunning ? "plain" : "primary"}
        icon={isRunning ? "pause" : "play"}
        about={
          isRunning
            ? "Stop training. The networks keep what they have learned."
            : "Train one network for each cell, on the current data and with your other settings."
        }
        onClick={isRunning ? () => job.stop() : run}
      >
        {isRunning ? "Stop" : "Run sweep"}
      </Button>
    </>
  );
}

function AxisSelect({ label, which }: { label: string; which: keyof Axes }) {
  const choices = preview.value?.choices ?? [];
  return (
    <Select
      label={label}
      value={axes.value[which]}
      choices={choices}
      onChange={({ value }) => chooseAxis(which, value)}
    />
  );
}

function Outcome() {
  const job = grid.value?.job;
  if (!job) return <>Each square becomes a network. See which settings work and which do not.</>;
  if (job.isRunning.value) return <Progress job={job} label="Sweep progress" />;
  if (job.progress.value === 1) {
    const work = `${plural(job.cells.length, "network")} × ${whole(job.plan.steps)}`;
    return <>{`Finished: ${work} steps in ${short(job.seconds.value, 2)} s. Click to load one.`}</>;
  }
  return (
    <>
      Stopped at {shareDone(job)}. Click a network to load it.{" "}
      <Button look="link" about="Finish training these networks." onClick={continueSweep}>
        Continue
      </Button>
    </>
  );
}

export function Sweep() {
  usePreview();
  const shown = grid.value;
  const next = preview.value;
  const plan = shown?.job.plan ?? next?.plan;
  const about = shown ?? next;
  const fingerprint = useQuery("data_fingerprint", shown ? [] : null, { every: Infinity }).value;
  const isStale = fingerprint !== undefined && shown?.fingerprints.includes(fingerprint) === false;
  return (
    <>
      <div class="sweep-options">
        <AxisSelect label="Rows" which="rows" />
        <AxisSelect label="Columns" which="columns" />
        <div class="field" data-tip="How many updates each network gets.">
          <label for="sweep-steps">Steps</label>
          <NumberField
            id="sweep-steps"
            label="Steps per network"
            value={steps.value}
            range={{ min: 1, max: 1_000_000, whole: true }}
            onChange={(value) => {
              steps.value = value;
            }}
          />
        </div>
      </div>
      {typeof next?.plan === "string" && <p class="sweep-refusal">{next.plan}</p>}
      {isOffline.value && <p class="note">Sweeps need a connection, and appear here once it is back.</p>}
      {isStale && (
        <p class="sweep-stale">
          <b>The data has changed since this sweep.</b> Run it again, or click a network to load it with the
          earlier data.
        </p>
      )}
      {typeof plan === "object" && about && (
        <>
          <CellGrid plan={plan} titles={about.titles} grid={shown} />
          <div class="note sweep-foot">
            <p class="sweep-outcome">
              <Outcome />
            </p>
            <ScoreKey grid={shown} />
            {sweepSide.value === "Test" && (
              <p>The best cell’s test score is partly luck. Add validation points to choose fairly.</p>
            )}
          </div>
        </>
      )}
    </>
  );
}
