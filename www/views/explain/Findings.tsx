// The line that a symptom gets: what the trials found, and the remedy.

import { useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Symptom } from "../../../pkg/full/spiral_lab.js";
import type { TrialRunner } from "../../engine/pool/trials.ts";
import { plural } from "../../format.ts";
import { applyTrial, prepareTrials } from "../../state/diagnosis.ts";
import { dark } from "../../state/display.ts";
import { running, status } from "../../state/store.ts";
import { untilLoaded } from "../../workers/spawn.ts";
import { Button } from "../controls/Button.tsx";
import { TrialsDialog } from "./TrialsDialog.tsx";

const HEADLINES = {
  stuck: "The run is stuck.",
  blew_up: "Training diverged.",
  overfitting: "The network is overfitting.",
};
/** A drag along the timeline passes many moments, and none of them needs trials. */
const SETTLE_MS = 150;
/** Trials that take longer than this say that they are under way. */
const QUIET_MS = 2000;

/** Runs the trials while `isWanted`, and again if the run has had the time that they said it needs. */
function useTrials(symptom: Symptom, isWanted: boolean) {
  const runner = useSignal<TrialRunner | undefined>(undefined);
  const problem = useSignal("");
  const isSlow = useSignal(false);
  const round = useSignal({ from: status.peek().step });
  const found = runner.value?.verdict.value?.trial;
  const remedy = found == null ? undefined : runner.value?.finished.value.get(found);
  const hasHadTime = useComputed(() => status.value.step > round.value.from + symptom.trial_steps).value;
  const isOutdated = hasHadTime && remedy?.remedy === "train_on";
  useEffect(() => {
    if (isOutdated) round.value = { from: status.peek().step };
  }, [isOutdated]);

  // The pictures come from the trials, so quick ones run again for another theme.
  const theme = symptom.is_costly || dark.value;
  useEffect(() => {
    if (!isWanted) return;
    let isCurrent = true;
    const attempt = async () => {
      void runner.peek()?.stop();
      const prepared = await prepareTrials(symptom);
      if (!isCurrent) return;
      runner.value = prepared;
      await prepared.run();
      problem.value = "";
    };
    const waitForConnection = () => {
      problem.value = "Finding the cause needs a connection.";
      return isCurrent;
    };
    const start = () =>
      untilLoaded(attempt, waitForConnection).catch((error: Error) => {
        if (isCurrent) problem.value = error.message;
      });
    const slow = () => {
      isSlow.value = true;
    };
    const timers = [setTimeout(start, running.peek() ? 0 : SETTLE_MS), setTimeout(slow, QUIET_MS)];
    return () => {
      isCurrent = false;
      timers.forEach(clearTimeout);
      void runner.peek()?.stop();
      runner.value = undefined;
      isSlow.value = false;
    };
  }, [isWanted, round.value, theme]);
  return { runner: runner.value, remedy, problem: problem.value, isSlow: isSlow.value };
}

/** `fallback` is shown for as long as there is nothing to say. */
export function Findings({ symptom, fallback }: { symptom: Symptom; fallback: ComponentChildren }) {
  const isWanted = useSignal(!symptom.is_costly);
  const isOpen = useSignal(false);
  const { runner, remedy, problem, isSlow } = useTrials(symptom, isWanted.value);
  const verdict = runner?.verdict.value;
  const hasBlownUp = symptom.kind === "blew_up";
  const look = hasBlownUp ? "diagnosis alarm" : "diagnosis";

  if (!runner || !verdict) {
    if (!(symptom.is_costly || isSlow || problem)) return fallback;
    const toggle = () => {
      isWanted.value = !isWanted.value;
    };
    const progress = `Trying changes on copies: ${runner?.finished.value.size ?? 0} done.`;
    return (
      <p class={look}>
        <b>{HEADLINES[symptom.kind]}</b>{" "}
        <span aria-live="off">
          {isWanted.value
            ? problem || progress
            : "Finding the cause can take some minutes for a run this large."}
        </span>{" "}
        {symptom.is_costly && (
          <Button look="link" about="Copies of the run are trained, each with one change." onClick={toggle}>
            {isWanted.value ? "Stop" : "Try changes on copies"}
          </Button>
        )}
      </p>
    );
  }
  // A run that only needs time, and is getting it, needs no advice.
  if (remedy?.remedy === "train_on" && running.value && !symptom.is_costly) return fallback;
  const setOpen = (value: boolean) => () => {
    isOpen.value = value;
  };
  return (
    <>
      <p class={look}>
        <b>{hasBlownUp ? HEADLINES.blew_up : verdict.headline}</b> {hasBlownUp && verdict.headline}{" "}
        {verdict.result}{" "}
        {remedy && (
          <Button look="link" about="Do the same to the run." onClick={() => applyTrial(remedy)}>
            {remedy.label}
          </Button>
        )}{" "}
        <Button
          look="link"
          about={`Show the ${plural(runner.finished.value.size, "copy", "copies")} that were trained, with their scores.`}
          onClick={setOpen(true)}
        >
          See all trials
        </Button>
      </p>
      {isOpen.value && <TrialsDialog runner={runner} symptom={symptom} onClose={setOpen(false)} />}
    </>
  );
}
