// Keeps the tab's experiment in the browser's storage. Only a change starts any work.

import { effect, signal } from "@preact/signals";
import type { Status } from "../../pkg/lean/spiral_lab.js";
import { command, engine } from "../engine/client.ts";
import { isBorrowed } from "./lessons.ts";
import { complain, failure } from "./notices.ts";
import { currentPage, PLAIN_PAGE } from "./page.ts";
import { clearOldShelves, isEmbedded, type Kept, type Shelf, writeShelf } from "./storage.ts";
import { running, status } from "./store.ts";

/** The least time between two saves, and the most bytes a second: a large table is saved seldom. */
const WHILE_TRAINING = { gapMs: 1000, bytesPerMs: 500 };
const WHILE_PAUSED = { gapMs: 50, bytesPerMs: 20_000 };
const RETRY_MS = 5000;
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
let isChanged = false;
let isWriting = false;
let last = { at: -Infinity, bytes: 0, failed: false };
let hasWarned = false;
let timer: ReturnType<typeof setTimeout> | undefined;

export function markUntouched(moment: Status | undefined): void {
  untouched = moment;
}

/** The user's own experiment. Call it within a command. */
export async function capture(): Promise<Kept> {
  if (!isBorrowed.peek()) own = { page: currentPage(), playing: running.peek() };
  const about = { ...own, link: startingLink.peek(), isUntouched: untouched !== undefined };
  return { ...about, saved: await engine.saveOwn() };
}

/** Keeps an experiment that something else has replaced. An unchanged link is no loss. */
export function keepForUndo(before: Shelf["before"]): void {
  if (!before?.isUntouched) unwritten = before;
}

export function startAutosave(): void {
  let seen = "";
  effect(() => {
    if (!status.value || isBorrowed.value) return;
    const { revision, step } = status.value;
    // A frame may still show the run from before the link.
    if (untouched && revision >= untouched.revision) {
      if (revision > untouched.revision || step !== untouched.step) untouched = undefined;
    }
    own = { page: currentPage(), playing: running.value };
    const now = JSON.stringify([revision, step, own]);
    if (now === seen) return;
    [seen, isChanged] = [now, true];
    schedule();
  });
  document.addEventListener("visibilitychange", () => document.hidden && void save());
  addEventListener("beforeunload", (event) => {
    const isAtRisk = last.failed || ((isChanged || isWriting) && last.bytes > LARGE_BYTES);
    if (!isAtRisk || untouched || isEmbedded || failure.peek()) return;
    event.preventDefault();
    void save();
  });
  // Whether storage works at all is reported by the first save.
  clearOldShelves().catch(() => {});
}

function schedule(): void {
  const { gapMs, bytesPerMs } = running.peek() ? WHILE_TRAINING : WHILE_PAUSED;
  const wait = Math.max(last.failed ? RETRY_MS : gapMs, last.bytes / bytesPerMs);
  clearTimeout(timer);
  timer = setTimeout(save, last.at + wait - performance.now());
}

async function save(): Promise<void> {
  if (!isChanged || isWriting || failure.peek()) return;
  [isChanged, isWriting] = [false, true];
  try {
    const [now, before] = await command(async () => [await capture(), unwritten] as const);
    last.bytes = now.saved.length;
    await writeShelf(now, before);
    if (unwritten === before) unwritten = undefined;
    last.failed = hasWarned = false;
    dropStaleLink(now);
  } catch (error) {
    last.failed = true;
    if (!hasWarned && !untouched) warn(error);
  }
  last = { ...last, at: performance.now() };
  isWriting = false;
  if (isChanged) schedule();
}

/** Once the address no longer describes what is on show, a reload must not go back to it. */
function dropStaleLink({ link, isUntouched }: Kept): void {
  const isStale = location.hash === followedHash && !(isUntouched && link === location.hash);
  if (isStale && !isEmbedded) history.replaceState(history.state, "", location.href.split("#")[0]);
}

function warn(error: unknown): void {
  hasWarned = true;
  const isFull = error instanceof Error && error.name === "QuotaExceededError";
  const cause = isFull
    ? "This browser’s storage is full"
    : "This browser did not let the lab store your experiment";
  complain(`${cause}, so a reload would lose your latest work. Use Save to keep it as a file.`);
}
