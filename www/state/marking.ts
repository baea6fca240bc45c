// Marks the files that students have handed in.

import type { Exercise, Marks } from "../../pkg/full/spiral_lab.js";
import { callFull, type FullWorker, spawnFull } from "../engine/full.ts";
import { poolSize } from "../engine/pool/pool.ts";
import { whole } from "../format.ts";
import { dark } from "./display.ts";
import { readExerciseFile, readTeacherCopy, type WholeExercise } from "./exercise-files.ts";
import { isTeacherFile, open, readLink } from "./files.ts";
import { startOf } from "./homework.ts";
import { exercise, PLAIN_PAGE } from "./page.ts";

const MAX_FILES = 1000;
const MAX_TOTAL_BYTES = 500_000_000;
/** Each batch loads the exercise's data again, so batches grow until one takes this long. */
const BATCH_MS = 400;
/** Fewer files than this are not worth starting another worker. */
const FILES_PER_WORKER = 20;

/** What the hand-ins are marked against. */
interface Reference {
  exercise: Exercise;
  /** The exercise's experiment. Hand-ins do not hold a teacher's own data. */
  start?: Uint8Array;
  hasTeacherCopy: boolean;
}

interface HandIn {
  file: File;
  bytes: Uint8Array;
}

interface Batch {
  marks: Marks;
  /** For each file, one for each goal. */
  pictures: (ImageData | undefined)[][];
}

export interface Marked extends Reference, Batch {
  csv: Uint8Array;
  /** These and the pictures are by a row's `index`. */
  handIns: HandIn[];
  batches: Batch[];
}

interface MarkingOptions {
  /** What was marked before files were added. It is not marked again. */
  earlier?: Marked;
  signal: AbortSignal;
  onProgress(done: number, all: number): void;
}

/** The teacher's copy if there is one, and otherwise what most of the hand-ins say. */
async function referenceFor(files: Uint8Array[], given?: WholeExercise): Promise<Reference> {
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

async function readHandIns(files: File[]): Promise<HandIn[]> {
  // One byte past the limit is enough for a file to be refused.
  const most = (await callFull("exercise_limits")).hand_in_bytes + 1;
  if (files.reduce((sum, { size }) => sum + Math.min(size, most), 0) > MAX_TOTAL_BYTES)
    throw new Error(`At most ${MAX_TOTAL_BYTES / 1e6} MB of files can be marked at once.`);
  const read = async (file: File) => {
    // A folder cannot be read, and counts as an empty file.
    const buffer = await file
      .slice(0, most)
      .arrayBuffer()
      .catch(() => []);
    return { file, bytes: new Uint8Array(buffer) };
  };
  return Promise.all(files.map(read));
}

/** Marks the hand-ins from `first` on, on several cores. */
async function markInBatches(
  { exercise, start }: Reference,
  handIns: HandIn[],
  first: number,
  { signal, onProgress }: MarkingOptions,
): Promise<Batch[]> {
  const look = { side: 96, dark: dark.peek(), points: true };
  const batches: Promise<Batch>[] = [];
  let [taken, done] = [first, first];
  const work = async (call: FullWorker["call"]) => {
    for (let size = 2; taken < handIns.length; ) {
      signal.throwIfAborted();
      const [some, began] = [handIns.slice(taken, taken + size), performance.now()];
      const [names, contents] = [some.map(({ file }) => file.name), some.map(({ bytes }) => bytes)];
      taken += some.length;
      batches.push(call("mark_batch", exercise, start, names, contents, look));
      await batches.at(-1);
      done += some.length;
      onProgress(done, handIns.length);
      if (performance.now() - began < BATCH_MS) size *= 2;
    }
  };
  const workers = Math.min(poolSize, Math.ceil((handIns.length - first) / FILES_PER_WORKER));
  const others = Array.from({ length: workers - 1 }, spawnFull);
  try {
    await Promise.all([callFull, ...others.map(({ call }) => call)].map(work));
  } finally {
    taken = handIns.length;
    for (const worker of others) worker.stop();
  }
  return Promise.all(batches);
}

/** The id of an exercise stands for its data too. */
const keyOf = ({ exercise, start }: Reference) => JSON.stringify([exercise, start !== undefined]);

export async function markHandIns(all: File[], options: MarkingOptions): Promise<Marked> {
  if (all.length > MAX_FILES) throw new Error(`At most ${whole(MAX_FILES)} files can be marked at once.`);
  const isTeachers = await Promise.all(all.map(isTeacherFile));
  const teacherFile = all[isTeachers.lastIndexOf(true)];
  const handIns = await readHandIns(all.filter((_, index) => !isTeachers[index]));
  const contents = handIns.map(({ bytes }) => bytes);
  const reference = await referenceFor(contents, teacherFile && (await readExerciseFile(teacherFile)));

  const { earlier } = options;
  const stillHolds =
    earlier &&
    keyOf(earlier) === keyOf(reference) &&
    earlier.handIns.every(({ file }, index) => file === handIns[index]?.file);
  const kept = stillHolds ? earlier : { handIns: [], batches: [] };
  const batches = [
    ...kept.batches,
    ...(await markInBatches(reference, handIns, kept.handIns.length, options)),
  ];
  const joined = await callFull(
    "join_marks",
    reference.exercise,
    batches.map(({ marks }) => marks),
  );
  return { ...reference, ...joined, handIns, batches, pictures: batches.flatMap(({ pictures }) => pictures) };
}

/** `index` is a row's, and `part` the id of a part with a goal. */
export async function openHandedInRun(
  { handIns, start }: Marked,
  index: number,
  part: number,
): Promise<void> {
  if (!start) return;
  await open(
    { saved: await callFull("run_of_hand_in", handIns[index].bytes, part, start), page: PLAIN_PAGE },
    "Open a student’s run",
  );
}
