// Opening and leaving lessons. A lesson borrows the lab; the user's own experiment waits untouched.

import { batch, computed, signal } from "@preact/signals";
import type { Page } from "../lessons/format.ts";
import { LESSONS } from "../lessons/index.ts";
import { complain } from "./notices.ts";

export interface OpenLesson {
  slug: string;
  pages: Page[];
  /** The page on show, counted from 0. */
  at: number;
}

export const lesson = signal<OpenLesson | null>(null);
/** What follows `#lesson=` in the open lesson's link. */
export const lessonSlug = computed(() => lesson.value?.slug ?? null);

/** True from before the user's experiment is put aside until all of it is back. */
export const isBorrowed = signal(false);

let turns: Promise<unknown> = Promise.resolve();

/** One change of scene finishes before the next begins. */
function inTurn(work: () => Promise<void>): Promise<void> {
  const done = turns.then(work).catch(complain);
  turns = done;
  return done;
}

const scenery = () => import("../lessons/scenery.ts");

/** May be called before the first frame. If there is no such lesson, it says so and changes nothing. */
export function openLesson(slug: string, at = 0): Promise<void> {
  return inTurn(async () => {
    if (!LESSONS.some((entry) => entry.slug === slug)) {
      throw new Error(`There is no lesson called “${slug.slice(0, 40)}”. The Lessons menu lists them all.`);
    }
    const [{ pages }, { setScene }] = await Promise.all([
      import(`../lessons/content/${slug}.ts`) as Promise<{ pages: Page[] }>,
      scenery(),
    ]).catch(() => {
      throw new Error("The lesson could not be loaded. Check your connection and reload.");
    });
    isBorrowed.value = true;
    const show = await setScene(pages[at].scene);
    batch(() => {
      lesson.value = { slug, pages, at };
      show();
    });
    history.replaceState(null, "", `#lesson=${slug}`);
  });
}

/** Gives the user their own experiment back. Outside a lesson, it does nothing. */
export function leaveLesson(): Promise<void> {
  return inTurn(async () => {
    if (!isBorrowed.value) return;
    const show = await (await scenery()).clearScene();
    batch(() => {
      show();
      lesson.value = null;
      isBorrowed.value = false;
    });
    if (location.hash.startsWith("#lesson="))
      history.replaceState(null, "", location.pathname + location.search);
  });
}
