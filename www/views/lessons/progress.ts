// Watches the lab for what a page is waiting for.

import { type ReadonlySignal, signal, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { Scores } from "../../../pkg/lean/spiral_lab.js";
import { useQuery, watch } from "../../engine/queries.ts";
import type { Page, Trial } from "../../lessons/format.ts";
import { edit, pause } from "../../state/actions.ts";
import {
  columnsOf,
  fillIn,
  isReached,
  MEASURES,
  type Measured,
  matches,
  measurePoint,
  measureRun,
  merged,
} from "../../state/lesson-goals.ts";
import { storeProgress } from "../../state/lesson-progress.ts";
import { lesson, type OpenLesson } from "../../state/lessons.ts";
import { known, playing, revision, runId, setup, stopEpoch } from "../../state/store.ts";
import { homework, point, solution, stageId } from "../../state/worked-step.ts";

const solved = () => (solution.value instanceof Error ? undefined : solution.value);

/** What the lab shows now, or nothing while that is not known. */
function useMeasured({ scene, goal }: Page): ReadonlySignal<Measured | undefined> {
  // Each change gets an empty signal, so that one run's scores can never count for the next.
  const latest = useComputed(() => ({ of: revision.value, scores: signal<Scores | undefined>(undefined) }));
  useSignalEffect(() => watch(latest.value.scores, "scores", []));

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
    const metrics = latest.value.scores.value?.metrics;
    if (!metrics) return undefined;
    const worked = followed.value?.worked;
    return {
      ...measureRun(metrics, setup.value.parameters),
      ...(worked?.step === metrics.step && measurePoint(worked)),
    };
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
    const isDone = goal
      ? isReached(goal, now, stageId.value, solved())
      : results.value.every((cells) => cells.length > 0);
    if (isDone && !outcome.peek()) outcome.value = fillIn(page.outcome, now);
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

  return { guess, results, outcome, current, run };
}

export type Progress = ReturnType<typeof useProgress>;
