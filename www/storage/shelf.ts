// Each tab's shelf in IndexedDB. The tab finds it again by an id in its session storage.

import { transfer } from "comlink";
import { fileStamp } from "../state/offline.ts";
import type { Page } from "../state/page.ts";
import { spawn } from "../workers/spawn.ts";
import { answerOf, entriesUnder, putSlots, transact, under } from "./database.ts";

/** An experiment as it is kept across a reload. */
export interface Kept {
  saved: Uint8Array;
  page: Page;
  playing: boolean;
  /** The link that it started from, and whether it is still just as the link has it. */
  link: string | null;
  isUntouched: boolean;
  /** The shelf's `before` is not to be offered, since its replacement was undone. */
  isBeforeUndone?: boolean;
}

/** The experiment on show, and the one that Undo brings back after a link or file took its place. */
export interface Shelf {
  now?: Kept;
  before?: Kept & { replacedBy: string };
}

/** Shelves of tabs that are no longer open are kept for a while, since a closed tab can be reopened. */
const MAX_CLOSED_TABS = 20;
const MAX_AGE_MS = 7 * 24 * 60 * 60 * 1000;
/** Storing copies the bytes. Past this many, that would cost the page a frame. */
const MAX_BYTES_ON_PAGE = 1_000_000;

export const isEmbedded = window !== window.top;
/** The frames of one page share a session storage, so each goes by its own link. */
export const ID_KEY = `spiral-lab ${location.pathname}${fileStamp}${isEmbedded ? window.name + location.hash : ""}`;
const lockOf = (id: string) => `spiral-lab tab ${id}`;

let claimed: Promise<string> | undefined;

/** The first part of every key that this tab may write to. */
export function shelfId(): Promise<string> {
  claimed ??= claimShelf().catch((error) => {
    claimed = undefined;
    throw error;
  });
  return claimed;
}

async function claimShelf(): Promise<string> {
  const inherited = sessionStorage.getItem(ID_KEY);
  if (inherited !== null && (await claim(inherited))) return inherited;
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  await claim(id);
  // A duplicated tab inherits the original's id, and starts from a copy of its shelf.
  if (inherited !== null) await copyShelf(inherited, id);
  sessionStorage.setItem(ID_KEY, id);
  return id;
}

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

function copyShelf(from: string, to: string): Promise<void> {
  return transact("readwrite", async (store) => {
    for (const [path, value] of await entriesUnder<object>(store, [from]))
      store.put({ ...value, at: Date.now() }, [to, ...path]);
  });
}

/** What this tab held before the reload. */
export async function readShelf(): Promise<Shelf> {
  const inherited = sessionStorage.getItem(ID_KEY);
  if (inherited === null) return {};
  // With no room for a copy, the original can still be read.
  const id = await shelfId().catch(() => inherited);
  const read = (store: IDBObjectStore) =>
    Promise.all(["now", "before"].map((slot) => answerOf(store.get([id, slot]))));
  const [now, before] = await transact("readonly", read);
  return { now, before };
}

/** Writes both experiments, or neither. It may use up the bytes of `now`. */
export async function writeShelf(now: Kept, before: Shelf["before"]): Promise<void> {
  const id = await shelfId();
  if (now.saved.length <= MAX_BYTES_ON_PAGE) return putSlots(id, { now, before });
  const { api, answerTo, stop } = spawn<{ putSlots: typeof putSlots }>(
    new Worker(new URL("./write.worker.ts", import.meta.url), { type: "module" }),
  );
  await answerTo(api.putSlots(id, transfer({ now, before }, [now.saved.buffer]))).finally(stop);
}

export async function clearOldShelves(): Promise<void> {
  const ownId = await shelfId().catch(() => undefined);
  const held = (await navigator.locks?.query().catch(() => undefined))?.held ?? [];
  const isOpen = (id: string) => id === ownId || held.some((lock) => lock.name === lockOf(id));
  await transact("readwrite", async (store) => {
    const closed = new Set<string>();
    const newestFirst = store.index("at").openKeyCursor(null, "prev");
    for (let cursor = await answerOf(newestFirst); cursor; cursor = await answerOf(newestFirst)) {
      const [id] = cursor.primaryKey as string[];
      if (!isOpen(id) && !closed.has(id)) {
        closed.add(id);
        const isOld = closed.size > MAX_CLOSED_TABS || Date.now() - Number(cursor.key) > MAX_AGE_MS;
        if (isOld) store.delete(under([id]));
      }
      cursor.continue();
    }
  });
}
