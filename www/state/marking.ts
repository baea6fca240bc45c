// Marks the files that students have handed in.

import type { Exercise, Marks } from "../../pkg/full/spiral_lab.js";
import { callFull } from "../engine/full.ts";
import { whole } from "../format.ts";
import { dark } from "./display.ts";
import { readExerciseFile } from "./exercise-draft.ts";
import { isTeacherFile, open, readLink } from "./files.ts";
import { startOf } from "./homework.ts";
import { exercise, PLAIN_PAGE } from "./page.ts";
import { readTeacherCopy, type TeacherCopy } from "./teacher-copy.ts";

const MAX_FILES = 1000;
const MAX_TOTAL_BYTES = 500_000_000;

/** What the hand-ins are marked against. */
interface Reference {
  exercise: Exercise;
  /** The exercise's experiment. Hand-ins do not hold a teacher's own table. */
  start?: Uint8Array;
  hasTeacherCopy: boolean;
}

export interface Marked extends Reference {
  marks: Marks;
  csv: Uint8Array;
  /** These two are by a row's `index`. */
  pictures: (ImageData | undefined)[][];
  files: Uint8Array[];
}

/** The teacher's copy if there is one, and otherwise what most of the hand-ins say. */
async function referenceFor(files: Uint8Array[], given?: TeacherCopy): Promise<Reference> {
  const [common, link] = (await callFull("exercise_of_hand_ins", files)) ?? [];
  const copy = given ?? (common && (await readTeacherCopy(common.id)));
  if (copy?.page.exercise) return { exercise: copy.page.exercise, start: copy.saved, hasTeacherCopy: true };
  // With no readable hand-in, each file still gets a row that says what is wrong with it.
  if (!common)
    return {
      exercise: { id: "", title: "", parts: [{ id: 0, intro: "", questions: [] }] },
      hasTeacherCopy: true,
    };
  const onShow = exercise.peek();
  if (onShow?.id === common.id)
    return { exercise: onShow, start: await startOf(onShow), hasTeacherCopy: false };
  const start = link ? (await readLink(link).catch(() => undefined))?.saved : undefined;
  return { exercise: common, start, hasTeacherCopy: false };
}

export async function markHandIns(all: File[]): Promise<Marked> {
  if (all.length > MAX_FILES) throw new Error(`At most ${whole(MAX_FILES)} files can be marked at once.`);
  const isTeachers = await Promise.all(all.map(isTeacherFile));
  const [teacherFile, handIns] = [
    all[isTeachers.lastIndexOf(true)],
    all.filter((_, index) => !isTeachers[index]),
  ];
  // One byte past the limit is enough for a file to be refused.
  const most = (await callFull("exercise_limits")).hand_in_bytes + 1;
  const blobs = handIns.map((file) => file.slice(0, most));
  if (blobs.reduce((sum, { size }) => sum + size, 0) > MAX_TOTAL_BYTES)
    throw new Error(`At most ${MAX_TOTAL_BYTES / 1e6} MB of files can be marked at once.`);
  // A folder cannot be read, and counts as an empty file.
  const read = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer().catch(() => []));
  const files = await Promise.all(blobs.map(read));
  const reference = await referenceFor(files, teacherFile && (await readExerciseFile(teacherFile)));
  const names = handIns.map((file) => file.name);
  const look = { side: 96, dark: dark.peek(), points: true };
  const marked = await callFull("mark_hand_ins", reference.exercise, reference.start, names, files, look);
  return { ...reference, ...marked, files };
}

/** `index` is a row's, and `part` the id of a part with a goal. */
export async function openHandedInRun({ files, start }: Marked, index: number, part: number): Promise<void> {
  if (!start) return;
  await open(
    { saved: await callFull("run_of_hand_in", files[index], part, start), page: PLAIN_PAGE },
    "Open a student’s run",
  );
}
