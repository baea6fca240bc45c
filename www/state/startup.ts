// Decides what a page shows first: its link, what the tab had before a reload, or the default.

import { startAutosave, startingLink } from "../storage/autosave.ts";
import { startLineage } from "../storage/lineage.ts";
import { isEmbedded, type Kept, readShelf } from "../storage/shelf.ts";
import { install, open, openLink } from "./files.ts";
import { leaveLesson, lessonAtStart, openLesson, slugIn } from "./lessons.ts";
import { complain } from "./notices.ts";
import { hasPackedExperiment, packedExperiment } from "./offline.ts";
import { playing } from "./store.ts";

/** Runs before the first frame. A first visit waits for nothing here. */
export async function openFirstExperiment(): Promise<void> {
  const kept = await restore();
  if (!kept && hasPackedExperiment) await startOver();
  // An embedded lab keeps its link in its address, however far the work has come since.
  const isOpenAlready = kept?.link === location.hash && (kept.isUntouched || isEmbedded);
  if (!isOpenAlready && isLink(location.hash)) await openLink(location.hash);
  const slug = lessonAtStart();
  if (slug !== undefined) await openLesson(slug);
  addEventListener("hashchange", (event) => void follow(new URL(event.newURL).hash));
  startAutosave();
}

async function restore(): Promise<Kept | undefined> {
  // Where storage is denied there is nothing to restore, and the first save says so.
  const { now, before } = (await readShelf().catch(() => undefined)) ?? {};
  if (!now) return undefined;
  try {
    // The older experiment must not keep the newer from opening.
    const wayBack = now.isBeforeUndone ? undefined : before;
    if (wayBack) await install(wayBack, "").catch(() => {});
    const opened = await install(now, wayBack?.replacedBy ?? "");
    if (wayBack) startLineage(opened.run);
  } catch (error) {
    complain(`This tab’s last experiment could not be brought back. ${(error as Error).message}`);
    return undefined;
  }
  playing.value &&= now.playing;
  return now;
}

const isLink = (hash: string) => /=|%3D/i.test(hash) && slugIn(hash) === undefined;

async function follow(hash: string): Promise<void> {
  const slug = slugIn(hash);
  if (slug !== undefined) await openLesson(slug);
  else if (isLink(hash)) await openLink(hash);
  else await leaveLesson();
}

/** Back to the link that the experiment came from, or to the one in an offline file. */
export async function startOver(): Promise<void> {
  const link = startingLink.value;
  if (link !== null) return openLink(link, "Start over");
  try {
    await open(await packedExperiment(), "Start over");
  } catch (error) {
    complain(error);
  }
}
