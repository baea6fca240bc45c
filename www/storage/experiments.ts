// Reads, writes and deletes stored experiments.

import { transfer } from "comlink";
import { spawn } from "../workers/spawn.ts";
import {
  database,
  putExperiment,
  type StoredExperiment,
  type Summary,
  under,
  update,
  type Write,
} from "./database.ts";
import { tableFileSizes } from "./table-files.ts";
import { importVersion1 } from "./version-1.ts";

export const LISTED_DAYS = 180;
/** What is not listed serves only to reload a tab, or to reopen a closed one. */
const UNLISTED_DAYS = 7;
export const MAX_TOTAL_BYTES = 500_000_000;
const DAY_MS = 24 * 60 * 60 * 1000;
/** Storing copies the bytes. Past this many, that would cost the page a frame. */
const MAX_BYTES_ON_PAGE = 1_000_000;

export async function readExperiment(id: string): Promise<(StoredExperiment & Summary) | undefined> {
  const opened = await database();
  const [experiment, summary] = await Promise.all([
    opened.get("experiments", id),
    opened.get("summaries", id),
  ]);
  return experiment && summary && { ...experiment, ...summary };
}

export async function hasExperiment(id: string): Promise<boolean> {
  return (await (await database()).count("summaries", id)) > 0;
}

/** It may use up the bytes of `saved`. */
export async function writeExperiment(write: Write): Promise<void> {
  const { saved } = write.experiment;
  if (saved.length <= MAX_BYTES_ON_PAGE) return putExperiment(write);
  const { api, answerTo, stop } = spawn<{ putExperiment: typeof putExperiment }>(
    new Worker(new URL("./write.worker.ts", import.meta.url), { type: "module" }),
  );
  await answerTo(api.putExperiment(transfer(write, [saved.buffer]))).finally(stop);
}

/** Listed or not, newest first. */
export async function allSummaries(): Promise<Summary[]> {
  await importVersion1();
  return (await (await database()).getAll("summaries")).sort((a, b) => b.at - a.at);
}

/** The experiment that a tab last showed takes the tab's sweep and pinned runs with it. */
export function deleteExperiments(ids: string[]): Promise<void> {
  return update(async (transaction) => {
    const [summaries, tabs] = [transaction.objectStore("summaries"), transaction.objectStore("tabs")];
    for (const id of ids) {
      const tab = (await summaries.get(id))?.tab;
      if (tab && (await tabs.get([tab, "now"]))?.id === id) await tabs.delete(under([tab]));
      await summaries.delete(id);
      await transaction.objectStore("experiments").delete(id);
    }
    const needed = new Set((await summaries.getAll()).map(({ tableFile }) => tableFile));
    const files = transaction.objectStore("tableFiles");
    for (const id of await files.getAllKeys()) if (!needed.has(id)) await files.delete(id);
  });
}

/** Deletes what is too old, and then the oldest of the rest until all fits. What is not listed goes first. */
export async function deleteExpired(spared: (string | undefined)[]): Promise<void> {
  const [summaries, jobBytes] = [await allSummaries(), await jobBytesByExperiment()];
  const rank = ({ id, isListed }: Summary) => (spared.includes(id) ? 0 : isListed ? 1 : 2);
  const [expired, uncounted] = [[] as string[], await tableFileSizes()];
  let total = 0;
  for (const { id, at, bytes, isListed, tableFile } of summaries.sort((a, b) => rank(a) - rank(b))) {
    const size = bytes + (jobBytes.get(id) ?? 0) + (uncounted.get(tableFile) ?? 0);
    const isOld = Date.now() - at > DAY_MS * (isListed ? LISTED_DAYS : UNLISTED_DAYS);
    if (spared.includes(id) || (!isOld && total + size <= MAX_TOTAL_BYTES)) {
      total += size;
      uncounted.delete(tableFile);
    } else expired.push(id);
  }
  if (expired.length > 0) await deleteExperiments(expired);
}

/** The size of each tab's sweep and pinned runs, by the experiment that they would be deleted with. */
async function jobBytesByExperiment(): Promise<Map<string | undefined, number>> {
  const tabs = (await database()).transaction("tabs").store;
  const byTab = new Map<string | number, number>();
  for (let cursor = await tabs.index("bytes").openKeyCursor(); cursor; cursor = await cursor.continue()) {
    const [tab] = cursor.primaryKey;
    byTab.set(tab, (byTab.get(tab) ?? 0) + cursor.key);
  }
  const withId = async ([tab, bytes]: [string | number, number]) =>
    [(await tabs.get([tab, "now"]))?.id, bytes] as const;
  return new Map(await Promise.all([...byTab].map(withId)));
}
