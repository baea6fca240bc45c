// Watches the lab for what a page is waiting for.

import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { useQuery } from "../../engine/queries.ts";
import type { Page, Trial } from "../../lessons/format.ts";
import { isReached, type Measured, matches, measurePoint, measureRun, merged } from "../../lessons/judge.ts";
import { edit, pause } from "../../state/actions.ts";
import { lesson } from "../../state/lessons.ts";
import { known, playing, runId, setup, status, stopEpoch } from "../../state/store.ts";
import { point, solution, stageId } from "../../state/worked-step.ts";

/** For one page only: a new page needs a new component. */
export function useProgress({ scene, goal, trials = [] }: Page) {
  // Effects outlive their component by a moment, in which the lab may be the user's again.
  const visit = useMemo(() => lesson.peek(), []);
  const isOver = () => lesson.peek() !== visit;

  // Asked for afresh, so that the last page's scores cannot count for this one.
  const scores = useQuery("scores", []);
  const needsPoint = !scene.homework && (goal?.atLeast?.bias ?? goal?.atLeast?.pointLoss) !== undefined;
  const followed = useQuery(
    "worked_step",
    needsPoint ? [point.value, new Uint32Array(), null, null, false] : null,
  );
  const typed = useComputed(() => (solution.value instanceof Error ? undefined : solution.value));

  const measured = useComputed((): Measured | undefined => {
    if (scene.homework) return typed.value && { ...measurePoint(typed.value), step: typed.value.step };
    const metrics = scores.value?.metrics;
    // Just after a restart, the scores may still be the last run's.
    if (!metrics || metrics.step > status.value.step) return undefined;
    const worked = followed.value?.worked;
    return {
      ...measureRun(metrics, setup.value.parameters),
      ...(worked?.step === metrics.step && measurePoint(worked)),
    };
  });

  const settingsOf = (trial: Trial) => merged(known.value.defaults, scene.settings ?? {}, trial.settings);
  const isInForce = (trial: Trial) => matches(settingsOf(trial), setup.value.settings);
  const epochsOf = (trial?: Trial) => trial?.epochs ?? scene.epochs ?? null;

  const clicked = useSignal<Trial | undefined>(undefined);
  /** A run that is set up with the controls counts as much as one from its button. */
  const current = useComputed(() => [clicked.value ?? [], trials].flat().find(isInForce));
  const results = useSignal<ReadonlyMap<Trial, Measured>>(new Map());
  const reached = useSignal<Measured | undefined>(undefined);

  // Playing on past the end lifts the stop. Each new run gets it back.
  useSignalEffect(() => {
    void runId.value;
    if (!isOver()) stopEpoch.value = epochsOf(current.value);
  });

  useSignalEffect(() => {
    const [now, trial] = [measured.value, current.value];
    if (!now) return;
    if (trial && !results.value.has(trial) && now.epoch === epochsOf(trial)) {
      results.value = new Map(results.value).set(trial, now);
    }
    const isDone = goal
      ? isReached(goal, now, stageId.value, typed.value)
      : results.value.size === trials.length;
    if (isDone && !reached.peek()) reached.value = now;
  });

  async function run(trial: Trial): Promise<void> {
    pause();
    await edit(trial.label, { settings: settingsOf(trial) }, { restart: true });
    if (isOver()) return;
    clicked.value = trial;
    stopEpoch.value = epochsOf(trial);
    playing.value = true;
  }

  return { results, reached, current, run };
}

export type Progress = ReturnType<typeof useProgress>;
