// What has been filled in under Share. It outlasts a reload, and the dialog, which a teacher must close to
// adjust the experiment.

import { batch, effect, signal, untracked } from "@preact/signals";
import type { Exercise, ExercisePart, Question } from "../../pkg/full/spiral_lab.js";
import { recall, remember } from "../storage/session.ts";
import { fileDialog } from "./dialogs.ts";
import { readTeacherCopy, type WholeExercise } from "./exercise-files.ts";
import { open } from "./files.ts";
import { isInLesson } from "./lessons.ts";
import { currentPage, exercise, instructions, type Page } from "./page.ts";
import { hiddenParts, type Part } from "./visibility.ts";

export const audience = signal<"anyone" | "class">("anyone");
export const withWeights = signal(recall("with weights", true) ?? true);

const randomNumber = () => crypto.getRandomValues(new Uint32Array(1))[0];
const blankExercise = (): Exercise => ({ id: randomNumber().toString(36), title: "", parts: [] });

function recallExercise(): Exercise {
  try {
    return JSON.parse(recall("exercise parts", "") ?? "");
  } catch {
    return blankExercise();
  }
}

/** `origin` stands for the exercise that was on show when the draft began. */
const EMPTY = { origin: "", instructions: "", hidden: [] as Part[] };
const kept = recall("exercise", { ...EMPTY, hidden: ["lessons" as Part] }) ?? EMPTY;
const origin = signal(kept.origin);
export const draftInstructions = signal(kept.instructions);
export const draftHidden = signal(kept.hidden);
/** As typed, with the right answers. Its id lacks the part that stands for the data. */
export const draftExercise = signal(recallExercise());

effect(() => {
  remember("exercise", {
    origin: origin.value,
    instructions: draftInstructions.value,
    hidden: draftHidden.value,
  });
  remember("with weights", withWeights.value);
  remember("exercise parts", JSON.stringify(draftExercise.value));
});

/** The draft as it was, for as long as removing something from it was the last edit. */
export const beforeRemoval = signal<Exercise | undefined>(undefined);

const countItems = ({ parts }: Exercise) =>
  parts.reduce((sum, { questions, goal }) => sum + 1 + questions.length + (goal ? 1 : 0), 0);

export function editExercise(recipe: (draft: Exercise) => unknown): void {
  const changed = structuredClone(draftExercise.value);
  recipe(changed);
  beforeRemoval.value =
    countItems(changed) < countItems(draftExercise.value) ? draftExercise.value : undefined;
  draftExercise.value = changed;
}

/** A typed number arrives a moment late, so an edit names its part and changes only its own field. */
export function editPart(id: number, recipe: (part: ExercisePart) => unknown): void {
  editExercise(({ parts }) => parts.filter((part) => part.id === id).forEach(recipe));
}

/** For a new part or question. It is random, so that it is not that of one that was deleted. */
export function unusedId(draft: Exercise): number {
  const id = randomNumber() % 100_000;
  return draft.parts.some((part) => [part, ...part.questions].some((each) => each.id === id))
    ? unusedId(draft)
    : id;
}

const draftIdOf = ({ id }: Exercise) => id.split("-")[0];

export function setDraft(page?: Pick<Page, "instructions" | "hidden_parts" | "exercise">): void {
  batch(() => {
    beforeRemoval.value = undefined;
    draftInstructions.value = page?.instructions ?? "";
    draftHidden.value = (page?.hidden_parts ?? []) as Part[];
    draftExercise.value = page?.exercise
      ? { ...page.exercise, id: draftIdOf(page.exercise) }
      : blankExercise();
  });
}

/** What students receive has no right answers, but the teacher's copy in this browser may. */
async function withRightAnswers(page: Page): Promise<Page> {
  if (!page.exercise) return page;
  const stored = (await readTeacherCopy(page.exercise.id))?.page.exercise;
  const storedQuestions = stored?.parts.flatMap((part) => part.questions) ?? [];
  const exercise = structuredClone(page.exercise);
  for (const question of exercise.parts.flatMap((part) => part.questions)) {
    const { answer, tolerance } = question.answer
      ? question
      : (storedQuestions.find(({ id }) => id === question.id) ?? question);
    Object.assign(question, { answer, tolerance });
  }
  return { ...page, exercise };
}

/** What a lesson hides is no choice of the user's. */
const hiddenNow = () => (isInLesson.value ? [] : [...hiddenParts.value]);

// An exercise that is opened becomes the draft, unless it is the draft's own, opened to try it.
effect(() => {
  const parts = [instructions.value, hiddenNow(), ...(exercise.value ? [exercise.value.id] : [])];
  const onShow = JSON.stringify(parts);
  if (isInLesson.value || onShow === origin.peek()) return;
  origin.value = onShow;
  const isOwn = exercise.value && draftIdOf(exercise.value) === draftExercise.peek().id;
  if (isOwn || onShow === '["",[]]') return;
  void withRightAnswers(untracked(currentPage)).then(setDraft);
});

/** Opens an exercise's experiment with every control on show, and its texts in Share. */
export async function revise({ page, saved }: WholeExercise): Promise<void> {
  const plain = { ...page, instructions: "", hidden_parts: [], exercise: null };
  const draft = await withRightAnswers(page);
  await open({ saved, page: plain }, "Revise an exercise");
  batch(() => {
    setDraft(draft);
    audience.value = "class";
    withWeights.value = true;
    fileDialog.value = "share";
  });
}

/** A choice's options without blank and repeated lines. */
export const optionsOf = ({ options = [] }: Question): string[] =>
  [...new Set(options.map((option) => option.trim()))].filter(Boolean);

/** Drops what was typed for another kind of question. */
function finished(typed: Question): Question {
  const { id, kind, question, answer, tolerance } = typed;
  if (kind === "text") return { id, kind, question };
  if (kind === "number") return { id, kind, question, answer, tolerance };
  const options = optionsOf(typed);
  return { id, kind, question, options, answer: options.find((option) => option === answer) };
}

/** With the right answers. Other data makes another exercise, since its runs cannot be compared. */
export function pageToShare(dataFingerprint: number): Page {
  if (audience.value === "anyone") return { ...currentPage(), hidden_parts: hiddenNow(), exercise: null };
  const draft = draftExercise.value;
  const parts = draft.parts.map(({ id, intro, questions, goal }) => {
    const hasBounds = Object.values({ ...goal?.atLeast, ...goal?.atMost }).some(
      (bound) => bound !== undefined,
    );
    return { id, intro, questions: questions.map(finished), goal: hasBounds ? goal : undefined };
  });
  const id = `${draft.id}-${dataFingerprint.toString(36)}`;
  return {
    ...currentPage(),
    instructions: draftInstructions.value,
    hidden_parts: draftHidden.value,
    exercise: parts.length > 0 ? { id, title: draft.title.trim(), parts } : null,
  };
}
