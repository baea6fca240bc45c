// What the Inside tab shows. Nothing here reaches the run.

import { computed, signal } from "@preact/signals";
import { tab } from "./display.ts";
import { shows } from "./visibility.ts";

export type InsideView = "untangling" | "creases" | "landscape" | "signals";

export const insideView = signal<InsideView>("untangling");
/** How many layers the points have been carried through. It may be more than the network has now. */
export const stagePosition = signal(1);
/** Keeps the creases on the big picture while other views are open. */
export const keepCreases = signal(false);
/** The hidden layer, from 0, whose creases alone are on the big picture. */
export const creaseLayer = signal<number | null>(null);

export const showsCreases = computed(
  () =>
    shows("tab_inside") && (keepCreases.value || (tab.value === "inside" && insideView.value === "creases")),
);
