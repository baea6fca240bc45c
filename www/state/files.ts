// Every way to open something. What was on show before is always one Undo away.

import { replaceRun } from "../engine/client.ts";
import { callFull } from "../engine/full.ts";
import { holdTurn } from "../engine/turns.ts";
import type { Homework } from "../storage/database.ts";
import { isEmbedded } from "../storage/session.ts";
import { fileDialog, markFiles } from "./dialogs.ts";
import { revealPicture } from "./display.ts";
import { experiment, install, type Opening } from "./experiments.ts";
import { fetchCode } from "./fetch-code.ts";
import { closeLesson } from "./lessons.ts";
import { complain, notify } from "./notices.ts";
import { openTable } from "./own-data.ts";
import { type Page, PLAIN_PAGE } from "./page.ts";
import { known, playing } from "./store.ts";
import { builtInTable } from "./tables.ts";
import { shows } from "./visibility.ts";

export const PLAYGROUND_CLASSIC = "https://playground.tensorflow.org/";
export const EXTENSION = ".safetensors";
export const TEACHER_EXTENSION = ".spiral-exercise";
/** Starts a link that stands for an offline file which was opened here. */
export const FILE_LINK = "#file=";

const exerciseFiles = () => fetchCode(() => import("./exercise-files.ts"));

/** Opens an experiment paused, so that there is time to guess what it will do. */
export function open(opening: Opening, label: string): Promise<void> {
  return replaceRun(async () => {
    await closeLesson();
    const wasPlaying = playing.value;
    playing.value = false;
    try {
      await install(opening, label);
    } catch (error) {
      playing.value = wasPlaying;
      throw error;
    }
  }, revealPicture);
}

/** The experiment and the page that a link leads to. */
export async function readLink(link: string): Promise<{ saved: Uint8Array; page: Page; notes: string[] }> {
  if (link.startsWith(FILE_LINK)) return { ...(await (await exerciseFiles()).readFileLink(link)), notes: [] };
  const key = await callFull("linked_table", link);
  const table = key === undefined ? undefined : await builtInTable(key);
  return callFull("read_link", link, table && { name: table.name, text: table.source });
}

/** Throws if the link cannot be opened. */
export function followLink(link: string, label = "Open a link", homework?: Homework): Promise<void> {
  return holdTurn(
    () => readLink(link),
    async ({ saved, page, notes }) => {
      const undoHint = experiment.peek()?.isUntouched === false ? ["Undo brings back what you had."] : [];
      await open({ saved, page, link, isUntouched: true, homework }, label);
      // The first note only says what was opened, which an exercise shows for itself.
      const news = [...notes.slice(page.instructions || page.exercise || isEmbedded ? 1 : 0), ...undoHint];
      if (news.length > 0) notify(news.join(" "));
    },
  );
}

export function openLink(text: string, label?: string): Promise<void> {
  return followLink(text, label).catch(complain);
}

export function startAfresh(): Promise<void> {
  return open({ page: PLAIN_PAGE }, "Start afresh").catch(complain);
}

/** A folder cannot be read, and has no start. */
const startOf = (file: File, bytes = 64) =>
  file
    .slice(0, bytes)
    .text()
    .catch(() => "");

export async function isTeacherFile(file: File): Promise<boolean> {
  return (await startOf(file)).startsWith("spiral_lab_exercise ");
}

async function isOfflineFile(file: File): Promise<boolean> {
  return (await startOf(file, 20_000)).includes('<meta name="spiral-lab-experiment"');
}

async function isHandIn(file: File): Promise<boolean> {
  return /\.hand-in\b.*\.json$/i.test(file.name) || (await startOf(file)).includes('"spiral_lab_hand_in"');
}

export async function hasHandIns(files: File[]): Promise<boolean> {
  return (await Promise.all(files.map(isHandIn))).includes(true);
}

export function openFiles(files: File[]): Promise<void> {
  return holdTurn(
    () => readFiles(files),
    (show) => show(),
  ).catch(complain);
}

/**
 * Gives the function that shows the files. Hand-ins are marked, with whatever else is among them.
 * Of other files, only the first is opened.
 */
async function readFiles(files: File[]): Promise<() => void | Promise<void>> {
  const [file] = files;
  if (fileDialog.value === "marks" || (await hasHandIns(files))) return () => markFiles(files);
  if (files.length > 1) notify(`One file at a time: this is “${file.name}”.`);
  if (await isTeacherFile(file)) {
    const { revise } = await fetchCode(() => import("./exercise-draft.ts"));
    const copy = await (await exerciseFiles()).readExerciseFile(file);
    return () => revise(copy);
  }
  if (await isOfflineFile(file)) {
    const link = await (await exerciseFiles()).linkToOfflineFile(file);
    return () => followLink(link, `Open ${file.name}`);
  }
  const isSaved = await isSavedFile(file);
  if (!shows(isSaved ? "files" : "own_data")) return () => notify("This page does not take such files.");
  if (!isSaved) return () => openTable(file);
  const most = known.value.max_file_bytes;
  if (file.size > most)
    throw new Error(`This file is over ${most / 1e6} MB: too large to be a Spiral Lab file.`);
  const saved = new Uint8Array(await file.arrayBuffer());
  return async () => {
    await open({ saved }, `Open ${file.name}`);
    notify(`Opened ${file.name}. Undo brings back what you had.`);
  };
}

/** Safetensors starts with the 64-bit length of a JSON object. No text has that many zero bytes. */
async function isSavedFile(file: File): Promise<boolean> {
  return file.name.endsWith(EXTENSION) || (await file.slice(4, 9).text()) === "\0\0\0\0{";
}
