// Keeps the tab's experiment in the browser's storage. Only a change starts any work.

import { effect, signal } from "@preact/signals";
import type { Status } from "../../pkg/lean/spiral_lab.js";
import { command, engine, failure } from "../engine/client.ts";
import { isInLesson } from "../state/lessons.ts";
import { currentPage, PLAIN_PAGE } from "../state/page.ts";
import { playing, running, status } from "../state/store.ts";
import { isBeforeUndone, startLineage } from "./lineage.ts";
import { clearOldShelves, isEmbedded, type Kept, type Shelf, writeShelf } from "./shelf.ts";
import { WriteScheduler, warnOfStorage } from "./write-scheduler.ts";

/** Past this size, enough work can go unsaved that leaving the page deserves a question. */
const LARGE_BYTES = 5_000_000;

/** The link that the experiment on show started from. */
export const startingLink = signal<string | null>(null);
/** A link in the address that could not be opened stays there, to be tried again. */
let followedHash: string | undefined;
startingLink.subscribe((link) => {
  if (link === location.hash) followedHash = link;
});
/** The moment at which the starting link was opened, until anything changes. */
let untouched: Status | undefined;
/** A lesson changes the page, so the user's own is noted beforehand. */
let own = { page: PLAIN_PAGE, playing: false };
let unwritten: Shelf["before"];
let hasWarned = false;

const scheduler = new WriteScheduler(save, (error) => {
  if (hasWarned || untouched || failure.peek()) return;
  hasWarned = true;
  warnOfStorage(error, "your latest work. Use Save to keep it as a file.");
});

export function markUntouched(moment: Status | undefined): void {
  untouched = moment;
}

/** The user's own experiment. Call it within a command. */
export async function capture(): Promise<Kept> {
  if (!isInLesson.peek()) own = { page: currentPage(), playing: playing.peek() && running.peek() };
  const about = { ...own, link: startingLink.peek(), isUntouched: untouched !== undefined };
  return { ...about, isBeforeUndone: isBeforeUndone(), saved: await engine.saveOwn() };
}

/** Keeps an experiment that `run` has replaced. An unchanged link is no loss. */
export function keepForUndo(before: NonNullable<Shelf["before"]>, run: number): void {
  if (before.isUntouched) return;
  unwritten = before;
  startLineage(run);
}

export function startAutosave(): void {
  watchForChanges();
  document.addEventListener("visibilitychange", () => document.hidden && void scheduler.catchUp());
  addEventListener("beforeunload", (event) => {
    const isAtRisk = scheduler.hasFailed || (scheduler.isBehind && scheduler.bytes > LARGE_BYTES);
    if (!isAtRisk || untouched || isEmbedded || failure.peek()) return;
    event.preventDefault();
    void scheduler.catchUp();
  });
  // Whether storage works at all is reported by the first save.
  clearOldShelves().catch(() => {});
}

function watchForChanges(): void {
  let seen = { revision: -1, moment: "" };
  effect(() => {
    if (!status.value || isInLesson.value) return;
    const { revision, step } = status.value;
    // A frame may still show the run from before the link.
    if (untouched && revision >= untouched.revision) {
      if (revision > untouched.revision || step !== untouched.step) untouched = undefined;
    }
    own = { page: currentPage(), playing: playing.value && running.value };
    const moment = JSON.stringify([revision, step, own]);
    if (moment === seen.moment) return;
    scheduler.noteChange(running.value && revision === seen.revision ? "routine" : "soon");
    seen = { revision, moment };
  });
}

async function save(): Promise<number> {
  // What a crashed engine holds must not replace the last good copy.
  if (failure.peek()) return 0;
  const [now, before] = await command(async () => [await capture(), unwritten] as const);
  const bytes = now.saved.length;
  await writeShelf(now, before);
  if (unwritten === before) unwritten = undefined;
  hasWarned = false;
  dropStaleLink(now);
  return bytes;
}

/** Once the address no longer describes what is on show, a reload must not go back to it. */
function dropStaleLink({ link, isUntouched }: Kept): void {
  const isStale = location.hash === followedHash && !(isUntouched && link === location.hash);
  if (isStale && !isEmbedded) history.replaceState(history.state, "", location.href.split("#")[0]);
}
