// Work from closed tabs, and work that something else replaced.

import { computed, signal } from "@preact/signals";
import { holdTurn } from "../engine/turns.ts";
import type { Summary } from "../storage/database.ts";
import { allSummaries, deleteExperiments, readExperiment } from "../storage/experiments.ts";
import { adoptJobs } from "../storage/tab.ts";
import { openingOf, sourceOf } from "./autosave.ts";
import { experiment } from "./experiments.ts";
import { fetchCode } from "./fetch-code.ts";
import { open } from "./files.ts";
import { complain } from "./notices.ts";

/** Counts the times that a sweep and pinned runs came along with a recent experiment. */
export const jobsAdopted = signal(0);

/** Newest first, without the one on show. Storage that cannot be read holds nothing. */
export async function recentExperiments(): Promise<Summary[]> {
  const summaries = await allSummaries().catch(() => []);
  const { id, continues } = experiment.peek() ?? {};
  return summaries.filter((each) => each.isListed && each.id !== id && each.id !== continues);
}

/** Works on a copy, since another tab may have the original open. */
export function openRecent(id: string): Promise<void> {
  return holdTurn(
    () => readRecent(id),
    (show) => show(),
  ).catch(complain);
}

/** Gives the function that shows it. */
async function readRecent(id: string): Promise<() => Promise<void>> {
  const stored = await readExperiment(id);
  if (!stored) throw new Error("That experiment has been deleted in another tab.");
  const { draft, saved } = stored;
  if (draft) {
    const { revise } = await fetchCode(() => import("./exercise-draft.ts"));
    return () => revise({ page: draft, saved });
  }
  return async () => {
    await open({ ...openingOf(stored), isChanged: true, continues: id }, "Open a recent experiment");
    if (await adoptJobs(stored)) jobsAdopted.value++;
  };
}

/** Deletes one experiment or, without `id`, everything but the one on show. */
export async function deleteRecent(id?: string): Promise<void> {
  const all = async () => (await allSummaries()).map((each) => each.id);
  const ids = id ? [id] : (await all()).filter((each) => each !== experiment.peek()?.id);
  await deleteExperiments(ids);
  await findEarlierWork();
}

const found = signal<Summary | undefined>(undefined);
const untouchedId = computed(() => (experiment.value?.isUntouched ? experiment.value.id : undefined));

/** The last work on this exercise or, in a plain new tab, on anything. */
export const earlierWork = computed(() => found.value);
/** It is offered until new work begins. */
export const isEarlierWorkOffered = computed(() => untouchedId.value !== undefined);

async function findEarlierWork(): Promise<void> {
  const now = experiment.peek();
  if (!now?.isUntouched) return;
  found.value = undefined;
  if (now.homework) return;
  const source = sourceOf(now);
  const last = (await recentExperiments()).find((each) => source === "" || each.source === source);
  if (untouchedId.peek() === now.id) found.value = last;
}

untouchedId.subscribe(() => void findEarlierWork());
