// Opening and leaving lessons. A lesson borrows the lab; the user's own experiment waits untouched.

import { batch, signal } from "@preact/signals";
import type { Page } from "../lessons/format.ts";
import { LESSONS } from "../lessons/index.ts";
import type { Place } from "../lessons/place.ts";
import { recall, remember } from "../storage/session.ts";
import { isEmbedded } from "../storage/shelf.ts";
import { complain } from "./notices.ts";
import { takingTurns } from "./turns.ts";

export interface OpenLesson {
  pages: Page[];
  /** The page on show, as it was when it opened. */
  start: Place;
}

export const lesson = signal<OpenLesson | null>(null);

/** True from before the user's experiment is put aside until all of it is back. */
export const isBorrowed = signal(false);

const queue = takingTurns();

/** One change of scene finishes before the next begins. */
function inTurn(work: () => Promise<void>): Promise<void> {
  return queue(work).catch(complain);
}

const scenery = () => import("../lessons/scenery.ts");

/**
 * Opens the page `at`, or by default goes on where this tab was in the lesson. May be called before the
 * first frame. If there is no such lesson, it says so and changes nothing.
 */
export function openLesson(slug: string, at: number | "resume" = "resume"): Promise<void> {
  return inTurn(async () => {
    if (!LESSONS.some((entry) => entry.slug === slug)) {
      throw new Error(`There is no lesson called “${slug.slice(0, 40)}”. The Lessons menu lists them all.`);
    }
    const [{ pages }, { setScene }] = await Promise.all([
      import(`../lessons/content/${slug}.ts`) as Promise<{ pages: Page[] }>,
      scenery(),
    ]).catch(() => {
      throw new Error("The lesson could not be loaded. Check your connection and try again.");
    });
    isBorrowed.value = true;
    const { start, show } = await setScene(slug, pages, at);
    batch(() => {
      lesson.value = { pages, start };
      show();
    });
    noteInAddress(slug);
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
    noteInAddress("");
  });
}

/** An embedded lab is known by its address, so it notes the open lesson in its session instead. */
function noteInAddress(slug: string): void {
  if (isEmbedded) remember("open lesson", slug);
  else if (slug) history.replaceState(null, "", `#lesson=${slug}`);
  else if (slugIn(location.hash) !== undefined) history.replaceState(null, "", location.href.split("#")[0]);
}

export const slugIn = (hash: string): string | undefined => /^#lesson=([\w-]*)/.exec(hash)?.[1];

/** The lesson that was open before a reload, or that the address asks for. */
export const lessonAtStart = (): string | undefined => recall("open lesson", "") || slugIn(location.hash);
