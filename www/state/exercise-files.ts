// The files that hold a whole exercise, and the copies of them that this browser keeps.

import { callFull } from "../engine/full.ts";
import { readExperiment, writeExperiment } from "../storage/experiments.ts";
import { tabId } from "../storage/tab.ts";
import { FILE_LINK, isTeacherFile } from "./files.ts";
import { unpackOfflineFile } from "./offline.ts";
import { type Page, PLAIN_PAGE } from "./page.ts";
import { known } from "./store.ts";

export interface WholeExercise {
  page: Page;
  /** The experiment that students start from. */
  saved: Uint8Array;
}

/** A teacher's file, or an offline file with the `stamp` that tells it from others. */
export async function readExerciseFile(file: File): Promise<WholeExercise & { stamp?: string }> {
  if (file.size > 2 * known.value.max_file_bytes)
    throw new Error("This file is too large to be an exercise.");
  if (await isTeacherFile(file))
    return callFull("read_teacher_file", new Uint8Array(await file.arrayBuffer()));
  const packed = await unpackOfflineFile(await file.text());
  return { ...packed, page: await callFull("page_for_students", packed.page) };
}

/** The words of `text`, for the name of a file. */
export const fileStem = (text: string): string =>
  (text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["exercise"]).join("-").slice(0, 60);

/** Gives nothing where storage is denied. */
async function readCopy(id: string): Promise<WholeExercise | undefined> {
  const stored = await readExperiment(id).catch(() => undefined);
  return stored?.draft && { page: stored.draft, saved: stored.saved };
}

/** A copy with a `name` is listed among the recent experiments, and opens there for revising. */
async function storeCopy(id: string, { page, saved }: WholeExercise, name?: string): Promise<void> {
  const [tab, bytes, isListed] = [await tabId(), saved.length, name !== undefined];
  await writeExperiment({
    summary: { id, tab, name, at: Date.now(), bytes, isListed, source: "" },
    experiment: {
      saved: saved.slice(),
      draft: page,
      page: PLAIN_PAGE,
      playing: false,
      link: null,
      isUntouched: false,
      isChanged: isListed,
    },
    isOnShow: false,
  });
}

/** Each exercise that was shared from this browser has one, with the right answers. */
export const readTeacherCopy = (exerciseId: string) => readCopy(`exercise ${exerciseId}`);

/** Says how many bytes it took. */
export async function storeTeacherCopy(copy: WholeExercise): Promise<number> {
  if (!copy.page.exercise) return 0;
  const { id, title } = copy.page.exercise;
  await storeCopy(`exercise ${id}`, copy, `${title || "Exercise"} (teacher’s copy)`);
  return copy.saved.length;
}

let lastOpened: { link: string; given: WholeExercise } | undefined;

/**
 * For a phone or a tablet that cannot run an offline file by itself. Gives a link that stands for the file in
 * this browser, since Start over and Hand in need the exercise again.
 */
export async function linkToOfflineFile(file: File): Promise<string> {
  const { stamp, ...given } = await readExerciseFile(file);
  const link = `${FILE_LINK}${stamp}`;
  lastOpened = { link, given };
  // Where storage is denied or full, the autosave tells the user.
  await storeCopy(link, given).catch(() => {});
  return link;
}

export async function readFileLink(link: string): Promise<WholeExercise> {
  const given = lastOpened?.link === link ? lastOpened.given : await readCopy(link);
  if (!given) throw new Error("Open this exercise’s file again, and then continue your work.");
  return given;
}
