// The teacher's own copy of each exercise that was shared from this browser, with the right answers.

import { readExperiment, writeExperiment } from "../storage/experiments.ts";
import { tabId } from "../storage/tab.ts";
import { type Page, PLAIN_PAGE } from "./page.ts";

export interface TeacherCopy {
  page: Page;
  /** The experiment that students start from. */
  saved: Uint8Array;
}

const storedId = (exerciseId: string) => `exercise ${exerciseId}`;

/** Gives nothing where storage is denied. */
export async function readTeacherCopy(exerciseId: string): Promise<TeacherCopy | undefined> {
  const stored = await readExperiment(storedId(exerciseId)).catch(() => undefined);
  return stored?.draft && { page: stored.draft, saved: stored.saved };
}

/** It is listed among the recent experiments, and opens there for revising. Says how many bytes it took. */
export async function storeTeacherCopy({ page, saved }: TeacherCopy): Promise<number> {
  if (!page.exercise) return 0;
  const { id, title } = page.exercise;
  const [name, bytes] = [`${title || "Exercise"} (teacher’s copy)`, saved.length];
  await writeExperiment({
    summary: {
      id: storedId(id),
      tab: await tabId(),
      name,
      at: Date.now(),
      bytes,
      isListed: true,
      source: "",
    },
    experiment: {
      saved: saved.slice(),
      draft: page,
      page: PLAIN_PAGE,
      playing: false,
      link: null,
      isUntouched: false,
      isChanged: true,
    },
    isOnShow: false,
  });
  return bytes;
}
