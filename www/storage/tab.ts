// This tab's id, which outlasts a reload, and what is stored under it.

import { sizeOf } from "../workers/serve.ts";
import { database, newId, type Path, under, update } from "./database.ts";
import { SESSION_KEY } from "./session.ts";
import { importVersion1 } from "./version-1.ts";

/** Set while a page is open. A page that finds it set is a duplicate of another tab, or follows a crash. */
const OPEN_KEY = `${SESSION_KEY} is open`;

let claimed: Promise<string> | undefined;

export function tabId(): Promise<string> {
  claimed ??= claimId().catch((error) => {
    claimed = undefined;
    throw error;
  });
  return claimed;
}

async function claimId(): Promise<string> {
  const inherited = sessionStorage.getItem(SESSION_KEY);
  const id = inherited !== null && sessionStorage.getItem(OPEN_KEY) === null ? inherited : newId();
  if (inherited !== null) await importVersion1(inherited);
  if (inherited !== null && inherited !== id) await copyTab(inherited, id);
  sessionStorage.setItem(SESSION_KEY, id);
  const markOpen = () => sessionStorage.setItem(OPEN_KEY, "true");
  markOpen();
  addEventListener("pageshow", markOpen);
  addEventListener("pagehide", () => sessionStorage.removeItem(OPEN_KEY));
  return id;
}

/** Leaves alone what `to` has already. */
function copyTab(from: string, to: string): Promise<void> {
  return update(async (transaction) => {
    const tabs = transaction.objectStore("tabs");
    for (const key of await tabs.getAllKeys(under([from]))) {
      const copy = [to, ...key.slice(1)];
      if ((await tabs.count(copy)) === 0) await tabs.put((await tabs.get(key)) ?? {}, copy);
    }
  });
}

/** The id of the experiment that this tab showed before the reload. A first visit waits for nothing. */
export async function lastShownId(): Promise<string | undefined> {
  const inherited = sessionStorage.getItem(SESSION_KEY);
  if (inherited === null) return undefined;
  // With no room for a copy, the original can still be read.
  const tab = await tabId().catch(() => inherited);
  return (await (await database()).get("tabs", [tab, "now"]))?.id;
}

/**
 * Copies the sweep and pinned runs that go with another tab's last experiment, unless this tab has some of
 * its own. Says whether it did.
 */
export async function adoptJobs({ id, tab }: { id: string; tab: string }): Promise<boolean> {
  const [opened, own] = [await database(), await tabId()];
  const hasOwnJobs = (await opened.getAllKeys("tabs", under([own]))).some((key) => key[1] !== "now");
  if (hasOwnJobs || (await opened.get("tabs", [tab, "now"]))?.id !== id) return false;
  await copyTab(tab, own);
  return true;
}

/** This tab's records at and under `path`, each with the rest of its key. */
export async function readRecords(path: Path): Promise<[Path, object][]> {
  const range = under([await tabId(), ...path]);
  const { store } = (await database()).transaction("tabs");
  const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
  return keys.map((key, index) => [key.slice(1 + path.length), values[index]]);
}

/** Deletes this tab's records at and under `path`, and puts `record` at `path` if it is given. */
export async function replaceRecords(path: Path, record?: object): Promise<void> {
  const key = [await tabId(), ...path];
  await update(async (transaction) => {
    await transaction.objectStore("tabs").delete(under(key));
    if (record) await transaction.objectStore("tabs").put({ ...record, bytes: sizeOf(record) }, key);
  });
}
