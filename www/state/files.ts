// Every way to open something. What was on show before is always one Undo away.

import { callFull } from "../engine/full.ts";
import { isEmbedded } from "../storage/session.ts";
import { pause } from "./actions.ts";
import { revealPicture } from "./display.ts";
import { experiment, install, type Opening } from "./experiments.ts";
import { leaveLesson } from "./lessons.ts";
import { complain, notify } from "./notices.ts";
import { openTable } from "./own-data.ts";
import { PLAIN_PAGE } from "./page.ts";
import { known, playing } from "./store.ts";

export const PLAYGROUND_CLASSIC = "https://playground.tensorflow.org/";
export const EXTENSION = ".safetensors";

/** Opens an experiment paused, so that there is time to guess what it will do. */
export async function open(opening: Opening, label: string): Promise<void> {
  await leaveLesson();
  const wasPlaying = playing.value;
  pause();
  try {
    await install(opening, label);
    revealPicture();
  } catch (error) {
    playing.value = wasPlaying;
    throw error;
  }
}

/** Throws if the link cannot be opened. */
export async function followLink(link: string, label = "Open a link"): Promise<void> {
  const { saved, page, notes } = await callFull("read_link", link);
  const undoHint = experiment.peek() ? ["Undo brings back what you had."] : [];
  await open({ saved, page, link, isUntouched: true }, label);
  // The first note only says what was opened, which an exercise shows for itself.
  const news = [...notes.slice(page.instructions || isEmbedded ? 1 : 0), ...undoHint];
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
