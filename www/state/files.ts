// Save, and every way to open something. What was on show before is always one Undo away.

import type { Status } from "../../pkg/lean/spiral_lab.js";
import { command, engine } from "../engine/client.ts";
import { callFull } from "../engine/full.ts";
import { capture, keepForUndo, markUntouched, startingLink } from "../storage/autosave.ts";
import { noteRun } from "../storage/lineage.ts";
import { isEmbedded } from "../storage/shelf.ts";
import { pause } from "./actions.ts";
import { revealPicture } from "./display.ts";
import { isInLesson, leaveLesson } from "./lessons.ts";
import { complain, notify } from "./notices.ts";
import { openTable } from "./own-data.ts";
import { currentPage, type Page, PLAIN_PAGE, showPage } from "./page.ts";
import { known, playing, runId } from "./store.ts";

export const PLAYGROUND_CLASSIC = "https://playground.tensorflow.org/";
export const EXTENSION = ".safetensors";

export interface Opening {
  /** A saved file, or nothing for the default experiment. */
  saved?: Uint8Array;
  /** Left out, the page stays as it is. */
  page?: Page;
  link?: string | null;
  isUntouched?: boolean;
}

/** The page and link that each run came with, so that Undo and Redo bring those back too. */
let surroundings = { page: PLAIN_PAGE, link: null as string | null };
const surroundingsOfRun = new Map<number, typeof surroundings>();

function moveTo(next: typeof surroundings): void {
  if (next === surroundings) return;
  surroundings.page = currentPage();
  surroundings = next;
  showPage(next.page);
  startingLink.value = next.link;
}

runId.subscribe((run) => {
  if (run === undefined || isInLesson.peek()) return;
  moveTo(surroundingsOfRun.get(run) ?? surroundings);
  surroundingsOfRun.set(run, surroundings);
  noteRun(run);
});

/** Nothing has been on show yet, so there is nothing for Undo to go back to. */
const isFirst = () => surroundingsOfRun.size === 0;

/** Puts an experiment on show. `label` names that in Undo. On an error, nothing changes. */
export function install({ saved, page, link = null, isUntouched }: Opening, label: string): Promise<Status> {
  return command(async () => {
    if (!saved) await engine.call("edit", [{ settings: known.value.opening }, { label, restart: true }]);
    else if (isFirst()) await engine.call("resume", [saved]);
    else await engine.call("open", [saved, label]);
    const opened = (await engine.call("status", [])) as Status;
    if (page) moveTo({ page, link });
    surroundingsOfRun.set(opened.run, surroundings);
    noteRun(opened.run);
    markUntouched(isUntouched ? opened : undefined);
    return opened;
  });
}

/** As `install`, but Undo brings back what was on show even after a reload. */
export async function replace(opening: Opening, label: string): Promise<Status> {
  const before = isFirst() ? undefined : await command(capture);
  const opened = await install(opening, label);
  if (before) keepForUndo({ ...before, replacedBy: label }, opened.run);
  return opened;
}

/** Opens an experiment paused, so that there is time to guess what it will do. */
export async function open(opening: Opening, label: string): Promise<void> {
  await leaveLesson();
  const wasPlaying = playing.value;
  pause();
  try {
    await replace(opening, label);
    revealPicture();
  } catch (error) {
    playing.value = wasPlaying;
    throw error;
  }
}

/** Throws if the link cannot be opened. */
export async function followLink(link: string, label = "Open a link"): Promise<void> {
  const { saved, page, notes } = await callFull("read_link", link);
  const wayBack = isFirst() ? [] : ["Undo brings back what you had."];
  await open({ saved, page, link, isUntouched: true }, label);
  // The first note only says what was opened, which an exercise shows for itself.
  const news = [...notes.slice(page.instructions || isEmbedded ? 1 : 0), ...wayBack];
  if (news.length > 0) notify(news.join(" "));
}

export function openLink(text: string, label?: string): Promise<void> {
  return followLink(text, label).catch(complain);
}

export function startAfresh(): Promise<void> {
  return open({ page: PLAIN_PAGE }, "Start afresh").catch(complain);
}

/** A saved file, or else a table. */
export async function openFile(file: File): Promise<void> {
  try {
    if (!(await isSavedFile(file))) return openTable(file);
    const most = known.value.max_file_bytes;
    if (file.size > most)
      throw new Error(`This file is over ${most / 1e6} MB: too large to be a Spiral Lab file.`);
    await open({ saved: new Uint8Array(await file.arrayBuffer()) }, `Open ${file.name}`);
    notify(`Opened ${file.name}. Undo brings back what you had.`);
  } catch (error) {
    complain(error);
  }
}

/** Safetensors starts with the 64-bit length of a JSON object. No text has that many zero bytes. */
async function isSavedFile(file: File): Promise<boolean> {
  return file.name.endsWith(EXTENSION) || (await file.slice(4, 9).text()) === "\0\0\0\0{";
}
