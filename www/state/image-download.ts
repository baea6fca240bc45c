// A run starts on the first part of a built-in set. This fetches the rest that its settings ask for.

import { computed, effect } from "@preact/signals";
import type { ImagesNeeded } from "../../pkg/lean/spiral_lab.js";
import { call } from "../engine/client.ts";
import { available, fetchImages } from "../engine/images/built-in.ts";
import { imageSet } from "./images.ts";
import { isInLesson } from "./lessons.ts";
import { notice } from "./notices.ts";
import { setup, status } from "./store.ts";

const RETRY_MS = 5000;
const WAITING = "The rest of the images could not be downloaded yet. Training uses those that have arrived.";

/** As JSON, so that it changes only when its content does. Empty if nothing is missing. */
const missing = computed(() => {
  const set = imageSet.value;
  const { step, timeline, diverged } = status.value;
  // A lesson gives the same numbers every time, and an earlier moment stays as it was.
  if (!set?.name || isInLesson.value || diverged || step < (timeline.at(-1) ?? 0)) return "";
  const points = setup.value.settings.data.points ?? Infinity;
  const wanted = available(set.name, points);
  return Math.min(points, wanted.train) > set.train || wanted.test > set.test ? JSON.stringify(wanted) : "";
});

/** Goes on until the returned function is called. */
export function keepImagesComing(): () => void {
  return effect(() => {
    if (!missing.value) return;
    const wanted: ImagesNeeded = JSON.parse(missing.value);
    let isWanted = true;
    const attempt = async (isFirst: boolean) => {
      try {
        if (isWanted) await fetchImages(wanted);
        if (isWanted) await call("add_images", wanted);
        if (notice.peek()?.text === WAITING) notice.value = null;
      } catch {
        if (isFirst && isWanted) notice.value = { text: WAITING, kind: "warning" };
        setTimeout(attempt, RETRY_MS, false);
      }
    };
    queueMicrotask(() => void attempt(true));
    return () => {
      isWanted = false;
    };
  });
}
