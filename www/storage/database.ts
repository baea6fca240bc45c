// What the browser's storage holds. docs/formats.md describes it for users.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Page, Work } from "../../pkg/full/spiral_lab.js";

/** Each version has its own database: a tab that still runs an older build would block an upgrade. */
const NAME = "spiral-lab-2";

/** A student's work on the page's exercise. */
export interface Homework {
  /** Stays the same through Start over, Undo and Redo. */
  id: string;
  /** The part on show, counted from 0. */
  part: number;
  work: Work;
}

/** What is stored of an experiment besides its run. */
export interface Context {
  page: Required<Page>;
  playing: boolean;
  /** The link that it started from. */
  link: string | null;
  /** It is still exactly what a link, an offline file or a first visit gives. */
  isUntouched: boolean;
  /** The user has changed or trained it since it was opened. */
  isChanged: boolean;
  /** The experiment that Undo leads to after a reload, and the name of what replaced it. */
  replaced?: { id: string; label: string };
  homework?: Homework;
  /** The id of the file that its table came from. */
  tableFile?: string;
}

export interface StoredExperiment extends Context {
  saved: Uint8Array;
  /** In a teacher's copy of an exercise: its page, with the right answers. */
  draft?: Required<Page>;
}

/** Stored apart from the experiment, so that listing reads no weights or tables. */
export interface Summary {
  id: string;
  /** The only tab that writes to it. */
  tab: string;
  /** Version 1 stored neither. */
  name?: string;
  step?: number;
  /** When it was last written, in milliseconds since 1970. */
  at: number;
  bytes: number;
  /** Whether it is among the recent experiments. */
  isListed: boolean;
  /** The link or offline file that it started from, or else empty. */
  source: string;
  /** A file is deleted with the last experiment that names it. */
  tableFile?: string;
  /** The name of the built-in images that it trains on. */
  imageSet?: string;
}

export type Path = (string | number)[];

interface Schema extends DBSchema {
  experiments: { key: string; value: StoredExperiment };
  summaries: { key: string; value: Summary };
  /** The id of a tab's experiment at `[tab, "now"]`, and its sweep and pinned runs at `[tab, …]`. */
  tabs: { key: Path; value: { id?: string; bytes?: number }; indexes: { bytes: number } };
  tableFiles: { key: string; value: { file: Blob; bytes: number }; indexes: { bytes: number } };
}

export const ALL_STORES = ["experiments", "summaries", "tabs", "tableFiles"] as const;

/** `path` and every key that starts with it. Arrays sort after numbers and text. */
export const under = (path: Path): IDBKeyRange => IDBKeyRange.bound(path, [...path, []]);

export const newId = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

let connection: Promise<IDBPDatabase<Schema>> | undefined;

export async function database(): Promise<IDBPDatabase<Schema>> {
  connection ??= openDB<Schema>(NAME, 1, {
    upgrade(created) {
      created.createObjectStore("experiments");
      created.createObjectStore("summaries", { keyPath: "id" });
      created.createObjectStore("tabs").createIndex("bytes", "bytes");
      created.createObjectStore("tableFiles").createIndex("bytes", "bytes");
    },
    // Clearing the site's data closes the connection.
    terminated: () => {
      connection = undefined;
    },
  });
  return connection.catch((error) => {
    connection = undefined;
    throw error;
  });
}

type Transaction = ReturnType<typeof begin>;
const begin = (opened: IDBPDatabase<Schema>) => opened.transaction(ALL_STORES, "readwrite");

/** Makes all the changes of `work`, or none. A full disk shows only when they are committed. */
export async function update(work: (transaction: Transaction) => Promise<unknown>): Promise<void> {
  const transaction = begin(await database());
  const worked = work(transaction).catch((error) => {
    if (error?.name !== "AbortError" && !transaction.error) transaction.abort();
    throw transaction.error ?? error;
  });
  await Promise.all([worked, transaction.done]);
}

export interface Write {
  summary: Summary;
  experiment: StoredExperiment;
  /** Makes it the experiment that the tab shows after a reload. */
  isOnShow: boolean;
  /** A recent experiment that this one continues, and replaces in the list. */
  continues?: string;
}

export function putExperiment({ summary, experiment, isOnShow, continues }: Write): Promise<void> {
  return update(async (transaction) => {
    const summaries = transaction.objectStore("summaries");
    await transaction.objectStore("experiments").put(experiment, summary.id);
    await summaries.put(summary);
    if (isOnShow) await transaction.objectStore("tabs").put({ id: summary.id }, [summary.tab, "now"]);
    // It is not deleted, since its own tab may still be open.
    const original = continues && (await summaries.get(continues));
    if (original) await summaries.put({ ...original, isListed: false, at: summary.at });
  });
}
