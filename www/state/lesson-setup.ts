// Sets the lab up for a lesson's page, and puts everything back afterward.

import { effect, type Signal } from "@preact/signals";
import { command, commandWithImages, engine } from "../engine/client.ts";
import { callFull } from "../engine/full.ts";
import type { Page, Scene } from "../lessons/format.ts";
import * as display from "./display.ts";
import * as images from "./images.ts";
import { type LessonProgress, lastProgress, startOfPage, storeProgress } from "./lesson-progress.ts";
import { selection } from "./network.ts";
import { scoresView, threshold } from "./scoring.ts";
import { playing, restartOnChange, setup, speed, stepUnit, stopEpoch } from "./store.ts";
import { builtInTable } from "./tables.ts";
import { hiddenParts, PARTS, type Part } from "./visibility.ts";
import * as worked from "./worked-step.ts";

type Assignment = [Signal<unknown>, unknown];
const set = <T>(target: Signal<T>, value: T): Assignment => [target, value];

/** Every signal that a lesson touches, and so every one that it has to put back. */
function assignments(scene: Scene, place: LessonProgress): Assignment[] {
  const shown: Part[] = [...scene.parts, "lessons"];
  const hidden = (Object.keys(PARTS) as Part[]).filter((part) => !shown.includes(part));
  return [
    set(hiddenParts, new Set(hidden)),
    set(playing, false),
    set(speed, scene.speed ?? 200),
    set(stopEpoch, scene.epochs ?? null),
    set(stepUnit, "update"),
    set(restartOnChange, true),
    set(display.tab, scene.tab ?? "network"),
    set(scoresView, "errors"),
    set(threshold, null),
    set(display.showTest, false),
    set(display.showMistakes, scene.showMistakes ?? false),
    set(display.hardShading, false),
    set(display.logScale, false),
    set(display.subject, "prediction"),
    set(display.slice, null),
    set(display.zoomed, null),
    set(selection, scene.openNeuron ? { part: { column: 1, index: 0 } } : null),
    set(images.imageShift, 0),
    set(images.wallSelection, { page: 0 }),
    set(images.showsEvidence, false),
    set(worked.source, scene.homework ? "homework" : "run"),
    set(worked.homework, place.homework),
    set(worked.removedLayers, []),
    set(worked.solution, undefined),
    set(worked.stageId, place.stage),
    set(worked.point, null),
    set(worked.picks, []),
    set(worked.followedLayer, null),
  ];
}

function assign(all: Assignment[]): void {
  for (const [target, value] of all) target.value = value;
}

let usersOwn: Assignment[] | undefined;

/** Replaces the run. `show` replaces the rest, so that the page changes all at once. */
export async function setScene(slug: string, pages: Page[], at: number | "resume") {
  const start = at === "resume" ? lastProgress(slug, pages) : startOfPage(slug, pages, at);
  const { scene } = pages[start.at];
  const table = scene.table && (await builtInTable(scene.table));
  const saved = table && (await callFull("start_on_table", table.source, table.name, scene.settings ?? {}));
  const wanted = assignments(scene, start);
  usersOwn ??= wanted.map(([target]) => [target, target.peek()]);
  playing.value = false;
  await commandWithImages(() => engine.enterLesson(saved || (scene.settings ?? {}), scene.images));
  return { start, show: () => assign(wanted) };
}

export async function clearScene(): Promise<() => void> {
  const own = usersOwn ?? [];
  usersOwn = undefined;
  // Paused first, or the user's run would go on for a moment at the lesson's pace.
  playing.value = false;
  await command(() => engine.leaveLesson());
  return () => {
    assign(own);
    storeProgress(undefined);
    // The frame that brings the user's data back also clears the slice and the zoom.
    afterNextSetup(() =>
      assign(own.filter(([target]) => target === display.slice || target === display.zoomed)),
    );
  };
}

function afterNextSetup(work: () => void): void {
  const before = setup.peek();
  const stop = effect(() => {
    if (setup.value === before) return;
    stop();
    queueMicrotask(() => usersOwn || work());
  });
}
