// How far the learner has come in the open lesson, kept so that a reload goes on from there.

import type { Page } from "../lessons/format.ts";
import { MAZUR } from "../lessons/mazur.ts";
import { recall, remember } from "../storage/session.ts";
import type { Homework } from "./worked-step.ts";

export interface LessonProgress {
  slug: string;
  /** The page, counted from 0. */
  at: number;
  /** The learner's prediction. Empty until it is made. */
  guess: string;
  /** The table's cells, a row for each trial. A trial that has not been run has none. */
  results: string[][];
  /** The page's last words, with their numbers filled in. Empty until the goal is reached. */
  outcome: string;
  /** What the Worked step tab shows. */
  homework: Homework;
  stage: string;
}

const SAMPLE: LessonProgress = {
  slug: "",
  at: 0,
  guess: "",
  results: [[""]],
  outcome: "",
  homework: MAZUR,
  stage: "",
};

export function startOfPage(slug: string, pages: Page[], at: number): LessonProgress {
  const { scene, trials = [] } = pages[at];
  // A copy, so that it is solved afresh even if the last page had the same.
  const homework = { ...(scene.homework ?? MAZUR) };
  return { ...SAMPLE, slug, at, results: trials.map(() => []), homework, stage: scene.stage ?? "" };
}

/** Where this tab was in the lesson before a reload, or else the lesson's start. */
export function lastProgress(slug: string, pages: Page[]): LessonProgress {
  const kept = recall("lesson", SAMPLE);
  const page = kept?.slug === slug ? pages[kept.at] : undefined;
  return page && kept?.results.length === (page.trials?.length ?? 0) ? kept : startOfPage(slug, pages, 0);
}

export function storeProgress(place: LessonProgress | undefined): void {
  remember("lesson", place);
}
