// Opening and leaving lessons. A lesson has a run of its own, so the user's experiment does not change.

import { batch, signal } from "@preact/signals";
import { replaceRun } from "../engine/client.ts";
import { inTurn } from "../engine/turns.ts";
import type { Page } from "../lessons/format.ts";
import { LESSONS } from "../lessons/index.ts";
import { isEmbedded, recall, remember } from "../storage/session.ts";
import { fetchCode } from "./fetch-code.ts";
import type { LessonProgress } from "./lesson-progress.ts";
import { complain } from "./notices.ts";

export interface OpenLesson {
  pages: Page[];
  /** The page on show, as it was when it opened. */
  start: LessonProgress;
}

export const lesson = signal<OpenLesson | null>(null);

/** True from before a lesson replaces the user's experiment until all of that is back. */
export const isInLesson = signal(false);

const loadSetup = () => fetchCode(() => import("./lesson-setup.ts"));

/**
 * Opens the page `at`, or by default goes on where this tab was in the lesson. May be called before the
 * first frame. If there is no such lesson, it says so and changes nothing.
 */
export function openLesson(slug: string, at: number | "resume" = "resume"): Promise<void> {
  return replaceRun(async () => {
    if (!LESSONS.some((entry) => entry.slug === slug)) {
      throw new Error(`There is no lesson called “${slug.slice(0, 40)}”. The Lessons menu lists them all.`);
    }
    const [{ pages }, { setScene }] = await Promise.all([
      fetchCode<{ pages: Page[] }>(() => import(`../lessons/content/${slug}.ts`)),
      loadSetup(),
    ]);
    isInLesson.value = true;
    const { start, show } = await setScene(slug, pages, at).catch(async (error) => {
      // Its images or its table did not arrive, and there is no lesson on show to leave.
      if (!lesson.value) await closeLesson();
      throw error;
    });
    batch(() => {
      lesson.value = { pages, start };
      show();
    });
    noteInAddress(slug);
  }).catch(complain);
}

/** Gives the user their own experiment back. Outside a lesson, it does nothing. */
export function leaveLesson(): Promise<void> {
  return inTurn(() => (isInLesson.value ? replaceRun(closeLesson) : undefined)).catch(complain);
}

/** The same, as part of an action that holds the turn. */
export async function closeLesson(): Promise<void> {
  if (!isInLesson.value) return;
  const show = await (await loadSetup()).clearScene();
  batch(() => {
    show();
    lesson.value = null;
    isInLesson.value = false;
  });
  noteInAddress("");
}

/** An embedded lab is known by its address, so it notes the open lesson in its session instead. */
function noteInAddress(slug: string): void {
  if (isEmbedded) remember("open lesson", slug);
  else if (slug === (slugIn(location.hash) ?? "")) return;
  // Each lesson is an entry in the browser's history, so that Back leads to what came before it.
  else if (slug) history.pushState(null, "", `#lesson=${slug}`);
  else history.replaceState(null, "", location.href.split("#")[0]);
}

export const slugIn = (hash: string): string | undefined => /^#lesson=([\w-]*)/.exec(hash)?.[1];

/** The lesson that was open before a reload, or that the address asks for. */
export const lessonAtStart = (): string | undefined => recall("open lesson", "") || slugIn(location.hash);
