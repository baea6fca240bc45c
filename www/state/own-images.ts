// The user's own images on their way in: drawings, a folder of pictures, or IDX files.

import type { Framing } from "../../pkg/full/spiral_lab.js";
import { callFull } from "../engine/full.ts";
import { holdTurn } from "../engine/turns.ts";
import { IMAGE_SETTINGS } from "../image-settings.ts";
import { trainOn } from "./image-actions.ts";
import { notice } from "./notices.ts";

export const MAX_CLASSES = 32;
const MAX_IDX_BYTES = 70e6;
/** A class needs this many images for one of them to be held back for testing. */
export const ENOUGH_TO_TEST = 5;

export const LIKE_DIGITS: Framing = { shape: [1, 28, 28], object: { size: 20, solid: false } };

export interface ImageClass {
  name: string;
  images: Uint8Array[];
}

export async function trainOnClasses(
  classes: ImageClass[],
  { shape }: Framing,
  label: string,
): Promise<void> {
  const all = classes.flatMap(({ images }) => images);
  const pixels = new Uint8Array(await new Blob(all as BlobPart[]).arrayBuffer());
  const labels = new Uint8Array(classes.flatMap(({ images }, index) => images.map(() => index)));
  const names = classes.map(({ name }) => name);
  await trainOn(await callFull("split_images", shape, pixels, labels, names), label, {
    ...IMAGE_SETTINGS,
    // There are few images, and moving them makes more.
    data: { kind: "images", shift: 1 },
  });
}

async function readIdx(files: File[]) {
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_IDX_BYTES)
    throw new Error(`These files are over the limit of ${MAX_IDX_BYTES / 1e6} MB for IDX files.`);
  const contents = await Promise.all(files.map(async (file) => new Uint8Array(await file.arrayBuffer())));
  const names = files.map(({ name }) => name);
  return callFull("read_idx", names, contents);
}

export function trainOnIdx(files: File[]): Promise<void> {
  return holdTurn(
    () => readIdx(files),
    async ({ images, skipped }) => {
      await trainOn(images, "Your IDX files");
      if (skipped.length > 0) notice.value = { text: skipped.join(" "), kind: "warning" };
    },
  );
}
