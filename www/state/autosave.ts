// Stores the tab's experiments as they change, and brings them back after a reload.

import { command, engine, failure } from "../engine/client.ts";
import { type Context, newId, type StoredExperiment, type Summary } from "../storage/database.ts";
import {
  deleteExperiments,
  deleteExpired,
  hasExperiment,
  readExperiment,
  writeExperiment,
} from "../storage/experiments.ts";
import { fileStamp, isEmbedded } from "../storage/session.ts";
import { lastShownId, tabId } from "../storage/tab.ts";
import { writeTableFile } from "../storage/table-files.ts";
import { WriteScheduler } from "../storage/write-scheduler.ts";
import { type Experiment, experiment, hasFollowed, install, type Opening } from "./experiments.ts";
import { complain, warnOfStorage } from "./notices.ts";
import { playing, running } from "./store.ts";
import { tableFiles } from "./tables.ts";

/** Past this size, enough work can go unsaved that leaving the page deserves a question. */
const LARGE_BYTES = 5_000_000;

/** Tells which exercise an experiment started from, wherever its link was hosted. */
export const sourceOf = ({ link }: Experiment): string => link?.slice(link.indexOf("#")) ?? fileStamp;

/** What an experiment keeps wherever it is opened again. */
function contextOf({ page, link, isUntouched, isChanged, homework, tableFile }: Context) {
  return { page, link, isUntouched, isChanged, homework, tableFile };
}

export const openingOf = (stored: StoredExperiment): Opening => ({
  ...contextOf(stored),
  saved: stored.saved,
});

/** Puts on show what the tab had before the reload. */
export async function restore(): Promise<void> {
  // Where storage is denied there is nothing to restore, and the first save says so.
  const read = async (id?: string) => (id ? readExperiment(id).catch(() => undefined) : undefined);
  const now = await read(await lastShownId().catch(() => undefined));
  if (!now) return;
  const [before, tab] = [await read(now.replaced?.id), await tabId().catch(() => undefined)];
  // A duplicated tab works on copies, which are listed only once they differ from the originals.
  const reopening = (stored: StoredExperiment & Summary): Opening => ({
    ...openingOf(stored),
    replaced: stored.replaced,
    ...(stored.tab === tab ? { id: stored.id } : { id: newId(), isChanged: false }),
  });
  try {
    // The older experiment must not keep the newer from opening.
    if (before) await install(reopening(before), "").catch(() => {});
    await install(reopening(now), now.replaced?.label ?? "");
    playing.value &&= now.playing;
  } catch (error) {
    complain(`This tab’s last experiment could not be brought back. ${(error as Error).message}`);
  }
}

/** Writes each experiment that changes, from its creation on. */
export class Autosave {
  private readonly scheduler = new WriteScheduler(
    () => this.save(),
    (error) => this.warn(error),
  );
  /** The latest state of each experiment that differs from its stored copy. */
  private readonly unsaved = new Map<string, Experiment>();
  /** Experiments that were left unchanged, and need no stored copy any more. */
  private readonly unneeded = new Set<string>();
  private seen: Experiment | undefined;
  /** The experiment that was on show when storage was last cleaned. */
  private cleanedFor: string | undefined;
  private hasWarned = false;

  constructor() {
    experiment.subscribe((now) => now && this.notice(now));
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) void this.scheduler.flush();
      else this.rewriteIfDeleted().catch(() => {});
    });
    addEventListener("beforeunload", (event) => {
      const { hasFailed, isBehind, bytes } = this.scheduler;
      const isAtRisk = hasFailed || (isBehind && bytes > LARGE_BYTES);
      if (!isAtRisk || this.seen?.isUntouched || isEmbedded || failure.peek()) return;
      event.preventDefault();
      void this.scheduler.flush();
    });
  }

  private notice(now: Experiment): void {
    const before = this.seen;
    const differs = (key: keyof Experiment) =>
      now[key] !== before?.[key] && JSON.stringify(now[key]) !== JSON.stringify(before?.[key]);
    const differences = (Object.keys(now) as (keyof Experiment)[]).filter(differs);
    this.seen = now;
    if (differences.length === 0) return;
    this.unneeded.delete(now.id);
    this.unsaved.set(now.id, now);
    const isOnlyTraining = running.peek() && differences.every((key) => key === "step");
    this.scheduler.noteChange(isOnlyTraining ? "routine" : "soon");
    if (!before || before.id === now.id) return;
    if (now.replaced?.id === before.id) this.unsaved.set(before.id, { ...before, isChanged: true });
    else if (!before.isChanged) {
      this.unsaved.delete(before.id);
      this.unneeded.add(before.id);
    }
    // The run that was left is read from Undo, which keeps it only for a while.
    void this.scheduler.flush();
  }

  /** Another tab cannot tell that this one is open, and may have deleted its experiment. */
  private async rewriteIfDeleted(): Promise<void> {
    if (!this.seen || (await hasExperiment(this.seen.id))) return;
    this.unsaved.set(this.seen.id, this.seen);
    this.scheduler.noteChange("soon");
  }

  private async save(): Promise<number> {
    // What a crashed engine holds must not replace the last good copy.
    if (failure.peek()) return 0;
    let bytes = 0;
    for (const each of [...this.unsaved.values()]) {
      bytes += await this.write(each);
      if (this.unsaved.get(each.id) === each) this.unsaved.delete(each.id);
    }
    this.hasWarned = false;
    await this.clean();
    return bytes;
  }

  private async write(each: Experiment): Promise<number> {
    const { id, run, continues, page, playing, replaced, homework, tableFile, imageSet } = each;
    const [found, tab] = [await command(() => engine.saveRun(run)), await tabId()];
    if (!found) return 0;
    const { saved, step } = found;
    const name = [page.exercise?.title || found.name, homework?.work.name].filter(Boolean).join(" · ");
    const [bytes, isOnShow] = [saved.length, id === this.seen?.id];
    const listing = { name, step, at: Date.now(), isListed: each.isChanged, source: sourceOf(each) };
    await writeExperiment({
      summary: { id, tab, ...listing, bytes, tableFile, imageSet },
      experiment: { ...contextOf(each), saved, playing, replaced },
      isOnShow,
      continues,
    });
    const file = tableFile && tableFiles.get(tableFile);
    // Without its file the experiment is still whole, so a lack of room is no reason to warn.
    if (file) await writeTableFile(tableFile, file).catch(() => {});
    if (isOnShow) dropStaleLink(each);
    return bytes;
  }

  private async clean(): Promise<void> {
    const now = this.seen;
    // Until the experiment on show is stored, a reload needs the one before.
    if (!now || now.id === this.cleanedFor || !(await hasExperiment(now.id))) return;
    this.cleanedFor = now.id;
    const unneeded = [...this.unneeded];
    this.unneeded.clear();
    await deleteExperiments(unneeded);
    await deleteExpired([now.id, now.replaced?.id]);
  }

  private warn(error: unknown): void {
    if (this.hasWarned || this.seen?.isUntouched || failure.peek()) return;
    this.hasWarned = true;
    warnOfStorage(error, "your latest work. Use Save to keep it as a file.");
  }
}

/** Once the address no longer describes what is on show, a reload must not go back to it. */
function dropStaleLink({ link, isUntouched }: Experiment): void {
  // A link that could not be opened stays, to be tried again.
  const isStale = hasFollowed(location.hash) && !(isUntouched && link === location.hash);
  if (isStale && !isEmbedded) history.replaceState(history.state, "", location.href.split("#")[0]);
}
