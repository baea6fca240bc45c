// What has been filled in under Share. It outlasts the dialog, which a teacher must close to adjust the experiment.

import { computed, effect, signal } from "@preact/signals";
import { isBorrowed } from "../../state/lessons.ts";
import { currentPage, instructions, type Page } from "../../state/page.ts";
import { hiddenParts, type Part } from "../../state/visibility.ts";

export const audience = signal<"anyone" | "class">("anyone");
export const withWeights = signal(true);
export const draftInstructions = signal("");
export const draftHidden = signal<Part[]>([]);

/** What a lesson hides is no choice of the user's. */
const hiddenNow = () => (isBorrowed.value ? [] : [...hiddenParts.value]);

// An exercise that is opened becomes the draft, so that it can be revised.
effect(() => {
  draftInstructions.value = instructions.value;
  draftHidden.value = hiddenNow();
});

export const pageToShare = computed<Page>(() =>
  audience.value === "class"
    ? { ...currentPage(), instructions: draftInstructions.value, hidden_parts: draftHidden.value }
    : { ...currentPage(), hidden_parts: hiddenNow() },
);
