// What has been filled in under Share. It outlasts a reload, and the dialog, which a teacher must close to
// adjust the experiment.

import { computed, effect, signal } from "@preact/signals";
import { isInLesson } from "../../state/lessons.ts";
import { currentPage, instructions, type Page } from "../../state/page.ts";
import { hiddenParts, type Part } from "../../state/visibility.ts";
import { recall, remember } from "../../storage/session.ts";

export const audience = signal<"anyone" | "class">("anyone");
export const withWeights = signal(true);

/** `origin` stands for the exercise that was on show when the draft began. */
const EMPTY = { origin: "", instructions: "", hidden: [] as Part[] };
const kept = recall("exercise", { ...EMPTY, hidden: ["lessons" as Part] }) ?? EMPTY;
const origin = signal(kept.origin);
export const draftInstructions = signal(kept.instructions);
export const draftHidden = signal(kept.hidden);

/** What a lesson hides is no choice of the user's. */
const hiddenNow = () => (isInLesson.value ? [] : [...hiddenParts.value]);

// An exercise that is opened becomes the draft, so that it can be revised.
effect(() => {
  const onShow = JSON.stringify([instructions.value, hiddenNow()]);
  if (isInLesson.value || onShow === origin.peek()) return;
  origin.value = onShow;
  draftInstructions.value = instructions.value;
  draftHidden.value = hiddenNow();
});

effect(() => {
  const draft = { origin: origin.value, instructions: draftInstructions.value, hidden: draftHidden.value };
  remember("exercise", draft);
});

export const pageToShare = computed<Page>(() =>
  audience.value === "class"
    ? { ...currentPage(), instructions: draftInstructions.value, hidden_parts: draftHidden.value }
    : { ...currentPage(), hidden_parts: hiddenNow() },
);
