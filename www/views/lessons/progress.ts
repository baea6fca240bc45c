// Watches the lab for what a page is waiting for.

import { type ReadonlySignal, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { useQuery } from "../../engine/queries.ts";
import type { Page, Trial } from "../../lessons/format.ts";
import { edit, pause } from "../../state/actions.ts";
import { imageShift } from "../../state/images.ts";
import {
  columnsOf,
  fillIn,
  hasPagesNumbers,
  isReached,
  MEASURES,
  type Measured,
  matches,
  measurePoint,
  merged,
} from "../../state/lesson-goals.ts";
import { storeProgress } from "../../state/lesson-progress.ts";
import { lesson, type OpenLesson } from "../../state/lessons.ts";
import { known, playing, revision, runId, running, setup, stopEpoch } from "../../state/store.ts";
import { homework, point, solution, stageId } from "../../state/worked-step.ts";
import { useClassMeasures, useRunMeasures } from "./run-measures.ts";

/** In pixels, for the measure `shifted`. */
const SHIFT = 3;

const solved = () => (solution.value instanceof Error ? undefined : solution.value);

/** What the lab shows now, or nothing while that is not known. */
function useMeasured({ scene, goal, columns }: Page): ReadonlySignal<Measured | undefined> {
  const ofRun = useRunMeasures(scene.images !== undefined);
  const needsShifted = columns?.includes("shifted") || goal?.atLeast?.shift !== undefined;
  const moved = useQuery("shifted_accuracy", needsShifted && !running.value ? [SHIFT] : null);
  const needsRecall = columns?.includes("recall") || goal?.atLeast?.recall !== undefined;
  const ofClass = useClassMeasures(needsRecall);
  const needsPoint = !scene.homework && (goal?.atLeast?.bias ?? goal?.atLeast?.pointLoss) !== undefined;
  const followed = useQuery(
    "worked_step",
    needsPoint ? [point.value, new Uint32Array(), null, null, false] : null,
  );

  return useComputed(() => {
    if (scene.homework) {
      const typed = solved();
      return typed && { ...measurePoint(typed), step: typed.step };
    }
    const [now, worked] = [ofRun.value, followed.value?.worked];
    if (now && needsRecall)
      return ofClass.value?.step === now.step ? { ...now, ...ofClass.value } : undefined;
    if (now && needsShifted) {
      const { accuracy, ...of } = moved.value ?? {};
      const isCurrent = matches({ step: now.step, revision: revision.value }, of);
      return isCurrent ? { ...now, shifted: accuracy, shift: Math.abs(imageShift.value) } : undefined;
    }
    return now && { ...now, ...(worked && worked.step === now.step && measurePoint(worked)) };
  });
}

/** For one visit to one page: the next needs a new component. */
export function useProgress(visit: OpenLesson) {
  const { pages, start } = visit;
  const page = pages[start.at];
  const { scene, goal, trials = [] } = page;
  // Effects outlive their component by a moment, in which the lab may be the user's again.
  const isOver = () => lesson.peek() !== visit;

  const measured = useMeasured(page);
  const guess = useSignal(start.guess);
  const results = useSignal(start.results);
  const outcome = useSignal(start.outcome);

  const settingsOf = (trial: Trial) => merged(known.value.defaults, scene.settings ?? {}, trial.settings);
  const isInForce = (trial: Trial) => matches(settingsOf(trial), setup.value.settings);
  const epochsOf = (trial?: Trial) => trial?.epochs ?? scene.epochs ?? null;

  const clicked = useSignal<Trial | undefined>(undefined);
  /** A run that is set up with the controls counts as much as one from its button. */
  const current = useComputed(() =>
    clicked.value && isInForce(clicked.value) ? clicked.value : trials.find(isInForce),
  );

  // Each run stops where its trial does.
  useSignalEffect(() => {
    void runId.value;
    if (!isOver()) stopEpoch.value = epochsOf(current.value);
  });

  useSignalEffect(() => {
    const now = measured.value;
    if (!now) return;
    const row = current.value ? trials.indexOf(current.value) : -1;
    if (results.value[row]?.length === 0 && now.epoch === epochsOf(current.value)) {
      const cells = columnsOf(page).map((column) => MEASURES[column].write(now[column] ?? 0));
      results.value = results.value.with(row, cells);
    }
    if (!goal && results.value.every((cells) => cells.length > 0))
      outcome.value ||= fillIn(page.outcome, now);
  });

  // A goal stays reached, but its outcome quotes only numbers that are on the screen.
  const isOutdated = useSignal(false);
  const reachedAt = useRef<number | undefined>(undefined);
  useSignalEffect(() => {
    const now = measured.value;
    if (!goal) return;
    if (!now) {
      if (solution.value instanceof Error) isOutdated.value = true;
      return;
    }
    // Walking on to another stage changes no number.
    const stage = outcome.peek() ? (goal.stage ?? "") : stageId.value;
    const holds = hasPagesNumbers(page, homework.value) && isReached(goal, now, stage, solved());
    const step = now.step ?? 0;
    // Scores that move with every step could not be read, so the text waits for the run to stop.
    if (running.value && reachedAt.current !== undefined && step >= reachedAt.current) return;
    reachedAt.current = holds ? Math.min(reachedAt.current ?? step, step) : undefined;
    isOutdated.value = !holds;
    if (holds) outcome.value = fillIn(page.outcome, { ...now, step: reachedAt.current });
  });

  useSignalEffect(() => {
    const progress = { guess: guess.value, results: results.value, outcome: outcome.value };
    if (!isOver()) storeProgress({ ...start, ...progress, homework: homework.value, stage: stageId.value });
  });

  async function run(trial: Trial): Promise<void> {
    pause();
    await edit(trial.label, { settings: settingsOf(trial) }, { restart: true });
    if (isOver()) return;
    clicked.value = trial;
    stopEpoch.value = epochsOf(trial);
    playing.value = true;
  }

  return { guess, results, outcome, isOutdated, current, run };
}

export type Progress = ReturnType<typeof useProgress>;
