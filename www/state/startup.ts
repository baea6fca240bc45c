// Decides what a page shows first: its link, what the tab had before a reload, or the default.

import { holdTurn } from "../engine/turns.ts";
import { isEmbedded } from "../storage/session.ts";
import { Autosave, restore } from "./autosave.ts";
import { experiment, followExperiments } from "./experiments.ts";
import { followLink, open, openLink } from "./files.ts";
import { leaveLesson, lessonAtStart, openLesson, slugIn } from "./lessons.ts";
import { complain } from "./notices.ts";
import { hasPackedExperiment, packedExperiment } from "./offline.ts";

/** Runs before the first frame. A first visit waits for nothing here. */
export async function openFirstExperiment(): Promise<void> {
  await restore();
  const kept = experiment.value;
  if (!kept && hasPackedExperiment) await startOver();
  // An embedded lab keeps its link in its address, however far the work has come since.
  const isOpenAlready = kept?.link === location.hash && (kept.isUntouched || isEmbedded);
  if (!isOpenAlready && isLink(location.hash)) await openLink(location.hash);
  const slug = lessonAtStart();
  if (slug !== undefined) await openLesson(slug);
  addEventListener("hashchange", (event) => void follow(new URL(event.newURL).hash));
  followExperiments();
  new Autosave();
}

const isLink = (hash: string) => /=|%3D/i.test(hash) && slugIn(hash) === undefined;

async function follow(hash: string): Promise<void> {
  const slug = slugIn(hash);
  if (slug !== undefined) await openLesson(slug);
  else if (isLink(hash)) await openLink(hash);
  else await leaveLesson();
}

/** Back to the link that the experiment came from, or to the one in an offline file. Answers stay. */
export async function startOver(): Promise<void> {
  const { link, homework } = experiment.value ?? {};
  try {
    if (link) await followLink(link, "Start over", homework);
    else
      await holdTurn(packedExperiment, (packed) =>
        open({ ...packed, isUntouched: true, homework }, "Start over"),
      );
  } catch (error) {
    complain(error);
  }
}
