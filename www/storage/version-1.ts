// Moves what version 1 stored into the current database. It had one store, keyed by `[tab, …]`.

import { type IDBPDatabase, openDB } from "idb";
import { sizeOf } from "../workers/serve.ts";
import { type Path, type StoredExperiment, under, update } from "./database.ts";

const STORE = "experiments";

/** At `[tab, "now"]` and `[tab, "before"]`. The other records are sweeps and pinned runs. */
interface OldExperiment
  extends Pick<StoredExperiment, "saved" | "page" | "playing" | "link" | "isUntouched"> {
  at: number;
  isBeforeUndone?: boolean;
  replacedBy?: string;
}

let imported: Promise<void> | undefined;

/** Runs once for each page. After a failure the old records stay, for the next page to try. */
export function importVersion1(ownTab?: string): Promise<void> {
  imported ??= importTabs(ownTab).catch(() => {});
  return imported;
}

async function importTabs(ownTab?: string): Promise<void> {
  const old = await openDB("spiral-lab", undefined, {
    // There is no such database. Aborting keeps it from being created.
    upgrade(_database, _from, _to, transaction) {
      transaction.done.catch(() => {});
      transaction.abort();
    },
  });
  try {
    // A tab that is open in the old build holds a lock, and still needs its records. Plain http has no locks.
    const locks = (await navigator.locks?.query().catch(() => undefined))?.held ?? [];
    for (const tab of new Set((await old.getAllKeys(STORE)).map((key) => String((key as Path)[0])))) {
      const isOpen = locks.some(({ name }) => name === `spiral-lab tab ${tab}`);
      if (tab === ownTab || !isOpen) await importTab(old, tab);
    }
  } finally {
    old.close();
  }
}

async function importTab(old: IDBPDatabase, tab: string): Promise<void> {
  const { store } = old.transaction(STORE);
  const [keys, values] = await Promise.all([store.getAllKeys(under([tab])), store.getAll(under([tab]))]);
  const label = values.find((value) => "replacedBy" in value)?.replacedBy;
  await update(async (transaction) => {
    for (const [index, key] of (keys as Path[]).entries()) {
      const bytes = sizeOf(values[index]);
      if (!("saved" in values[index])) {
        await transaction.objectStore("tabs").put({ ...values[index], bytes }, key);
        continue;
      }
      const { saved, page, playing, link, isUntouched, at, isBeforeUndone }: OldExperiment = values[index];
      const [id, isNow, isChanged] = [key.join(" "), key[1] === "now", !isUntouched];
      const replaced = isNow && !isBeforeUndone && label ? { id: `${tab} before`, label } : undefined;
      const experiment = { saved, page, playing, link, isUntouched, isChanged, replaced };
      await transaction.objectStore("experiments").put(experiment, id);
      await transaction
        .objectStore("summaries")
        .put({ id, tab, at, bytes, isListed: isChanged, source: link ?? "" });
      if (isNow) await transaction.objectStore("tabs").put({ id }, key);
    }
  });
  await old.delete(STORE, under([tab]));
}
