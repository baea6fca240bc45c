// Starting a run on images, and what can be done to one.

import { computed } from "@preact/signals";
import type { HiddenLayer, Images, ImagesNeeded, Settings } from "../../pkg/lean/spiral_lab.js";
import { commandWithImages, engine, replaceRun } from "../engine/client.ts";
import { available, fetchImages } from "../engine/images/built-in.ts";
import { CONVOLUTION, IMAGE_SETTINGS } from "../image-settings.ts";
import { edit, play } from "./actions.ts";
import { withHiddenSettings } from "./hidden-settings.ts";
import { hasImages, imageSet, isRevealDue } from "./images.ts";
import { isDense, rangeOf, runId, settings } from "./store.ts";

export function trainOn(
  images: Images | ImagesNeeded,
  label: string,
  start: Settings = IMAGE_SETTINGS,
): Promise<void> {
  const use = async () => {
    await engine.call("use_images", [images, withHiddenSettings(start, true), label]);
  };
  return replaceRun(
    () => commandWithImages(use),
    () => {
      isRevealDue.value = true;
      // Whoever asks for less motion presses Play themselves.
      if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play();
    },
  );
}

let lastChosen: unknown;

/** Starts on the first part of a built-in set. Another built-in set keeps the network's settings. */
export async function chooseImages(name: string, label: string): Promise<void> {
  const [run, images] = [runId.value, available(name, 1, 1)];
  lastChosen = images;
  await fetchImages(images);
  // The user has gone on to something else in the meantime.
  if (lastChosen !== images || runId.value !== run) return;
  await trainOn(images, label, hasImages.value ? { ...settings.value, data: { kind: "images" } } : undefined);
}

export const hasConvolution = computed(() => !settings.value.hidden.every(isDense));

/** The dense layers would get other inputs, so nothing that they have learned could carry over. */
function restartWith(label: string, first: HiddenLayer[]): Promise<void> {
  const most = rangeOf("hidden").max;
  return edit(
    label,
    (now) => ({ settings: { ...now, hidden: [...first, ...now.hidden.filter(isDense)].slice(0, most) } }),
    { restart: true },
  );
}

export function addConvolution(): Promise<void> {
  const [, rows, columns] = imageSet.value?.shape ?? [];
  const side = Math.min(rows ?? 0, columns ?? 0);
  // The two filters of 5 × 5 and their pools need 16 pixels.
  const small: HiddenLayer[] = [{ kind: "conv", size: 8, kernel: 3, padding: 1 }];
  return restartWith("Add convolution", side < 16 ? small : CONVOLUTION);
}

export const removeConvolution = (): Promise<void> => restartWith("Remove convolution", []);
