// Each tab's shelf in IndexedDB. The tab finds it again by an id in its session storage.

import { transfer } from "comlink";
import { answerOf, putSlots, transact } from "../engine/database.ts";
import { spawn } from "../engine/spawn.ts";
import { fileStamp } from "./offline.ts";
import type { Page } from "./page.ts";

/** An experiment as it is kept across a reload. */
export interface Kept {
  saved: Uint8Array;
  page: Page;
  playing: boolean;
  /** The link that it started from, and whether it is still just as the link has it. */
  link: string | null;
  isUntouched: boolean;
}

/** The experiment on show, and the one that Undo brings back after a link or file took its place. */
export interface Shelf {
  now?: Kept;
  before?: Kept & { replacedBy: string };
}

const SLOTS = ["now", "before"] as const;
/** Shelves of tabs that are no longer open are kept for a while, since a closed tab can be reopened. */
const MAX_CLOSED_TABS = 20;
const MAX_AGE_MS = 7 * 24 * 60 * 60 * 1000;
/** Storing copies the bytes. Past this many, that would cost the page a frame. */
const MAX_BYTES_ON_PAGE = 1_000_000;

export const isEmbedded = window !== window.top;
/** The frames of one page share a session storage, so each goes by its own link. */
const ID_KEY = `spiral-lab ${location.pathname}${fileStamp}${isEmbedded ? window.name + location.hash : ""}`;
const lockOf = (id: string) => `spiral-lab tab ${id}`;

let ownId: Promise<string> | undefined;

/** Takes `id` for as long as this page lives, unless another page has it. Plain http has no locks. */
function claim(id: string): Promise<boolean> {
  return new Promise<boolean>((resolve, reject) => {
    const hold = (lock: Lock | null) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    };
    navigator.locks.request(lockOf(id), { ifAvailable: true }, hold).catch(reject);
  }).catch(() => false);
}

async function claimFreshId(): Promise<string> {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  await claim(id);
  return id;
}

/** What this tab held before the reload, and whether it must be written anew to be this tab's own. */
export async function readShelf(): Promise<Shelf & { isCopy?: boolean }> {
  const id = sessionStorage.getItem(ID_KEY);
  if (id === null) return {};
  // A duplicated tab inherits the id. It may read the original's shelf, but not write to it.
  const isCopy = !(await claim(id));
  if (!isCopy) ownId = Promise.resolve(id);
  const read = (store: IDBObjectStore) => Promise.all(SLOTS.map((slot) => answerOf(store.get([id, slot]))));
  const [now, before] = await transact("readonly", read);
  return { now, before, isCopy };
}

/** Writes both experiments, or neither. It may use up the bytes of `now`. */
export async function writeShelf(now: Kept, before: Shelf["before"]): Promise<void> {
  ownId ??= claimFreshId();
  const id = await ownId;
  if (now.saved.length <= MAX_BYTES_ON_PAGE) await putSlots(id, { now, before });
  else {
    const { api, died, stop } = spawn<{ putSlots: typeof putSlots }>(
      new Worker(new URL("../engine/storage.worker.ts", import.meta.url), { type: "module" }),
    );
    const written = api.putSlots(id, transfer({ now, before }, [now.saved.buffer]));
    await Promise.race([written, died.then((cause) => Promise.reject(new Error(cause)))]).finally(stop);
  }
  sessionStorage.setItem(ID_KEY, id);
}

export async function clearOldShelves(): Promise<void> {
  const held = (await navigator.locks?.query().catch(() => undefined))?.held ?? [];
  const isOpen = (id: string) => held.some((lock) => lock.name === lockOf(id));
  await transact("readwrite", async (store) => {
    const closed: string[] = [];
    const newestFirst = store.index("at").openKeyCursor(null, "prev");
    for (let cursor = await answerOf(newestFirst); cursor; cursor = await answerOf(newestFirst)) {
      const [id, slot] = cursor.primaryKey as string[];
      if (slot === "now" && !isOpen(id)) {
        const isOld = closed.push(id) > MAX_CLOSED_TABS || Date.now() - Number(cursor.key) > MAX_AGE_MS;
        if (isOld) for (const each of SLOTS) store.delete([id, each]);
      }
      cursor.continue();
    }
  });
}
