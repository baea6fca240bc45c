// A student's work on the exercise on show. It is part of the experiment, and stored with it.

import { computed } from "@preact/signals";
import type { Exercise, ExercisePart, Work } from "../../pkg/full/spiral_lab.js";
import { download } from "../download.ts";
import { call } from "../engine/client.ts";
import { callFull } from "../engine/full.ts";
import { newId } from "../storage/database.ts";
import { fileStem } from "./exercise-files.ts";
import { experiment, setHomework } from "./experiments.ts";
import { readLink } from "./files.ts";
import { isReached } from "./lesson-goals.ts";
import { hasPackedExperiment, packedExperiment } from "./offline.ts";
import { exercise } from "./page.ts";

const NO_WORK: Work = { name: "", answers: {}, runs: {} };

export const work = computed(() => experiment.value?.homework?.work ?? NO_WORK);
/** The part on show, counted from 0. */
export const partIndex = computed(() => experiment.value?.homework?.part ?? 0);

function update(changes: { work?: Work; part?: number }): void {
  setHomework({ id: newId(), part: 0, work: NO_WORK, ...experiment.peek()?.homework, ...changes });
}

export const showPart = (part: number): void => update({ part });
export const setName = (name: string): void => update({ work: { ...work.peek(), name } });

export function answer(question: number, text: string): void {
  update({ work: { ...work.peek(), answers: { ...work.peek().answers, [question]: text } } });
}

export function isGoalMet({ id, goal }: ExercisePart): boolean {
  const run = work.value.runs[id];
  return goal !== undefined && run !== undefined && isReached(goal, run.scores);
}

let lastStart: { id: string; saved: Uint8Array } | undefined;

/** The experiment that an exercise starts from, if the one on show came from its link or offline file. */
export async function startOf({ id }: Exercise): Promise<Uint8Array> {
  if (lastStart?.id === id) return lastStart.saved;
  const link = experiment.peek()?.link;
  const given = link ? await readLink(link) : hasPackedExperiment ? await packedExperiment() : undefined;
  if (given?.page.exercise?.id !== id)
    throw new Error("Open this exercise’s own file, and continue your work there.");
  lastStart = { id, saved: given.saved };
  return given.saved;
}

/**
 * Makes the run on show the one to hand in for a part. A run that meets the goal is replaced only by another
 * that does. Says whether this one does. Throws if its data is not the exercise's.
 */
export async function recordRun(part: ExercisePart): Promise<boolean> {
  const given = exercise.peek();
  if (!given || !part.goal) return false;
  const [saved, start] = await Promise.all([call("save"), startOf(given)]);
  const run = await callFull("record_run", saved, start, part.goal);
  const meetsGoal = isReached(part.goal, run.scores);
  if (exercise.peek()?.id === given.id && (meetsGoal || !isGoalMet(part)))
    update({ work: { ...work.peek(), runs: { ...work.peek().runs, [part.id]: run } } });
  return meetsGoal;
}

/** The teacher sees the last attempt at a goal that was not met. A run on other data is no attempt. */
export async function recordAttempt(part: ExercisePart): Promise<void> {
  if (!isGoalMet(part)) await recordRun(part).catch(() => {});
}

export async function handIn(given: Exercise): Promise<void> {
  for (const [index, part] of given.parts.entries())
    if (index === partIndex.peek() || !work.peek().runs[part.id]) await recordAttempt(part);
  const file = await callFull("write_hand_in", work.peek(), given, await startOf(given));
  download(`${fileStem(`${work.peek().name} ${given.title}`)}.hand-in.json`, file, "application/json");
}
