// The page around an experiment, as links and the browser's storage record it.

import { batch, signal } from "@preact/signals";
import type * as Full from "../../pkg/full/spiral_lab.js";
import { hardShading, showTest, type TabId, tab } from "./display.ts";
import { restartOnChange, SPEEDS, speed, stepUnit, stopEpoch } from "./store.ts";
import { hiddenParts, PARTS, type Part } from "./visibility.ts";

export type Page = Required<Full.Page>;

/** Stands for "Max", since JSON has no infinity. */
const FASTEST = 2 ** 32 - 1;

export const instructions = signal("");
export const exercise = signal<Full.Exercise | null>(null);

export function currentPage(): Page {
  return {
    instructions: instructions.value,
    hidden_parts: [...hiddenParts.value],
    restart_on_change: restartOnChange.value,
    show_test: showTest.value,
    hard_shading: hardShading.value,
    step_by_epoch: stepUnit.value === "epoch",
    speed: Math.min(speed.value, FASTEST),
    stop_epoch: stopEpoch.value,
    tab: tab.value,
    exercise: exercise.value,
  };
}

export const PLAIN_PAGE = currentPage();

export function showPage(page: Page): void {
  batch(() => {
    instructions.value = page.instructions;
    // Pages that version 1 stored have none.
    exercise.value = page.exercise ?? null;
    hiddenParts.value = new Set(page.hidden_parts.filter((name): name is Part => Object.hasOwn(PARTS, name)));
    restartOnChange.value = page.restart_on_change;
    showTest.value = page.show_test;
    hardShading.value = page.hard_shading;
    stepUnit.value = page.step_by_epoch ? "epoch" : "update";
    speed.value = SPEEDS.find((rate) => rate >= (page.speed ?? PLAIN_PAGE.speed ?? 0)) ?? Infinity;
    stopEpoch.value = page.stop_epoch;
    // The tabs fall back to the first for a name that they do not know.
    tab.value = (page.tab ?? PLAIN_PAGE.tab) as TabId;
  });
}
