// Which experiment is on show. An experiment is one or more runs with the page around them. Opening
// something starts another, and Undo and Redo move between them.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Status } from "../../pkg/lean/spiral_lab.js";
import { commandWithImages, engine } from "../engine/client.ts";
import type { Setup } from "../engine/protocol.ts";
import { type Context, type Homework, newId } from "../storage/database.ts";
import { isInLesson } from "./lessons.ts";
import { currentPage, showPage } from "./page.ts";
import { isLessonOnShow, known, playing, running, setup, status } from "./store.ts";
import { tableOrigin } from "./tables.ts";

export interface Experiment extends Context {
  id: string;
  /** Its latest run, and that run's state when last seen. */
  run: number;
  revision: number;
  step: number;
  /** What `ownDataOf` last gave. */
  ownData?: string;
  /** The name of the built-in images that it trains on. */
  imageSet?: string;
  /** The stored experiment that this is a copy of, and takes the place of. */
  continues?: string;
}

/** What is left out is as in the experiment on show, or as in one that has just been opened. */
export interface Opening extends Partial<Context & Pick<Experiment, "id" | "continues">> {
  /** A saved file, or nothing for the first experiment of a visit. */
  saved?: Uint8Array;
}

const onShow = signal<Experiment | undefined>(undefined);
/** The user's own experiment, also during a lesson. Each change gives a new object with the same id. */
export const experiment = computed(() => onShow.value);
export const startingLink = computed(() => onShow.value?.link ?? null);

/** The experiments that have been on show before, as they were left. */
const earlier = new Map<string, Experiment>();
const idOfRun = new Map<number, string>();

const CHANGED = { isChanged: true, isUntouched: false };

function amend(changes: Partial<Experiment>): void {
  const current = onShow.peek();
  if (current) onShow.value = { ...current, ...changes };
}

/** For work that does not change the run's settings or weights at once, such as pressing Play. */
export function markChanged(): void {
  if (!isInLesson.peek()) amend(CHANGED);
}

export function setHomework(homework: Homework): void {
  amend({ ...CHANGED, homework });
}

export function hasFollowed(link: string): boolean {
  return [onShow.peek(), ...earlier.values()].some((each) => each?.link === link);
}

function switchTo(next: Experiment): void {
  const left = onShow.peek();
  if (left) earlier.set(left.id, left);
  idOfRun.set(next.run, next.id);
  batch(() => {
    onShow.value = next;
    if (next.page !== left?.page) showPage(next.page);
  });
}

function begin(opening: Omit<Opening, "saved">, label: string, { run, revision, step }: Status): void {
  const left = onShow.peek();
  switchTo({
    id: newId(),
    page: left?.page ?? currentPage(),
    link: opening.page ? null : (left?.link ?? null),
    homework: opening.page ? undefined : left?.homework,
    playing: false,
    isUntouched: false,
    isChanged: false,
    // What the user has not changed can be opened again, so Undo after a reload skips it.
    replaced: left?.isChanged ? { id: left.id, label } : left?.replaced,
    ...opening,
    run,
    revision,
    step,
  });
}

/** Puts an experiment on show, and gives its run's id. `label` names that in Undo. On an error, nothing changes. */
export function install({ saved, ...opening }: Opening, label: string): Promise<number> {
  return commandWithImages(async () => {
    const load = () => {
      if (!saved) return engine.call("edit", [{ settings: known.value.opening }, { label, restart: true }]);
      // Before the first experiment there is nothing for Undo to go back to.
      return onShow.peek() || isInLesson.peek()
        ? engine.call("open", [saved, label])
        : engine.call("resume", [saved]);
    };
    if (saved) await engine.loadRest();
    // Both are sent at once, so that no frame can show the new run before it is known here.
    const [, opened] = await Promise.all([load(), engine.call("status", []) as Promise<Status>]);
    if (!isInLesson.peek()) begin(opening, label, opened);
    return opened.run;
  });
}

/** Tells one drawing or table from other data. Generated points have nothing to lose. */
function ownDataOf({ settings: { data }, schema, images }: Setup): string | undefined {
  if (data.kind === "drawn") return data.drawn.points.length > 0 ? "drawing" : undefined;
  if (images) return images.name === null ? JSON.stringify([images, schema]) : undefined;
  return data.kind === "table" ? JSON.stringify(schema) : undefined;
}

const ownData = computed(() => ownDataOf(setup.value));

/** Undo and Redo are about the network. Within one student's work on an exercise, they leave answers alone. */
function withLatestAnswers(returning: Experiment, { page, homework }: Experiment): Experiment {
  const isSameExercise = returning.page.exercise?.id === page.exercise?.id;
  const isSameWork = homework && isSameExercise && (returning.homework ?? homework).id === homework.id;
  return isSameWork ? { ...returning, ...CHANGED, homework } : returning;
}

function followRun(now: Status, data: string | undefined): void {
  const { run, revision, step } = now;
  const current = onShow.peek();
  if (!current) begin({ isUntouched: true }, "", now);
  // A frame may still show the run from before an opening.
  else if (revision < current.revision) return;
  else if (revision > current.revision) {
    const id = idOfRun.get(run);
    const returning = id !== undefined && id !== current.id ? earlier.get(id) : undefined;
    const isDataReplaced = id === undefined && current.ownData !== undefined && current.ownData !== data;
    if (returning) switchTo(withLatestAnswers(returning, current));
    else if (isDataReplaced) {
      // The user may have no other copy of a drawing, so it stays an experiment of its own.
      amend(CHANGED);
      begin(CHANGED, now.undo ?? "", now);
    } else {
      idOfRun.set(run, current.id);
      amend(CHANGED);
    }
  }
  const [tableFile, imageSet] = [
    tableOrigin.peek()?.stored ?? undefined,
    setup.peek().images?.name ?? undefined,
  ];
  amend({ run, revision, step, ownData: data, tableFile, imageSet });
}

/** Keeps `experiment` up to date with the frames and the page from now on. */
export function followExperiments(): void {
  effect(() => {
    if (!status.value || isLessonOnShow.value) return;
    const [now, data] = [status.value, ownData.value];
    untracked(() => followRun(now, data));
  });
  const id = computed(() => onShow.value?.id);
  effect(() => {
    if (id.value === undefined || isInLesson.value) return;
    amend({ page: currentPage(), playing: playing.value && running.value });
  });
}
