// The user's own images on their way in: drawings, a folder of pictures, or IDX files.

import { signal } from "@preact/signals";
import type { Framing } from "../../pkg/full/spiral_lab.js";
import { callFull } from "../engine/full.ts";
import { BadPicture, framePhoto } from "../engine/images/photo.ts";
import { holdTurn } from "../engine/turns.ts";
import { whole } from "../format.ts";
import { IMAGE_SETTINGS } from "../image-settings.ts";
import { trainOn } from "./image-actions.ts";
import { type FileAtPath, isPicture } from "./images.ts";
import { notice } from "./notices.ts";

export const MAX_CLASSES = 32;
export const MAX_PICTURES = 10_000;
const MAX_IDX_BYTES = 70e6;
/** A class needs this many images for one of them to be held back for testing. */
export const ENOUGH_TO_TEST = 5;

export const LIKE_DIGITS: Framing = { shape: [1, 28, 28], object: { size: 20, solid: false } };
export const IN_COLOR: Framing = { shape: [3, 32, 32], object: null };
export const IN_GRAY: Framing = { shape: [1, 28, 28], object: null };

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

/** Files that operating systems leave in folders. */
const isClutter = (path: string) => /(^|\/)(\.|__MACOSX\/|thumbs\.db$|desktop\.ini$)/i.test(path);

/** The files by the name of the folder that they lie in. Throws if they are past a limit. */
export function byFolder(files: FileAtPath[]): Map<string, FileAtPath[]> {
  const folders = new Map<string, FileAtPath[]>();
  const pictures = files.filter(({ path }) => !isClutter(path));
  if (pictures.length > MAX_PICTURES)
    throw new Error(`There are more than ${whole(MAX_PICTURES)} files, which is the limit for pictures.`);
  const order = new Intl.Collator("en", { numeric: true }).compare;
  for (const picture of pictures.sort((a, b) => order(a.path, b.path))) {
    const name = picture.path.split("/").at(-2) ?? "";
    folders.set(name, folders.get(name) ?? []);
    folders.get(name)?.push(picture);
  }
  const withPictures = [...folders.values()].filter((some) => some.some(({ file }) => isPicture(file)));
  if (withPictures.length < 2 || withPictures.length > MAX_CLASSES) {
    throw new Error(
      `Put the pictures of each class in a folder of its own, and choose the folder that holds those. There must be 2 to ${MAX_CLASSES} classes, and these files have ${whole(withPictures.length)}.`,
    );
  }
  return folders;
}

/** Reads the pictures one by one for as long as `isWanted` says. */
export function readFolders(folders: Map<string, FileAtPath[]>, framing: Framing, isWanted: () => boolean) {
  const done = signal(0);
  const read = async () => {
    const classes: ImageClass[] = [];
    const skipped: string[] = [];
    for (const [name, pictures] of folders) {
      const images: Uint8Array[] = [];
      for (const { file, path } of pictures) {
        if (!isWanted()) break;
        try {
          images.push(await framePhoto(file, framing, path));
        } catch (error) {
          if (!(error instanceof BadPicture)) throw error;
          skipped.push(error.message);
        }
        done.value++;
      }
      if (images.length > 0) classes.push({ name: name || "No folder", images });
    }
    return { classes, skipped };
  };
  return { done, result: read() };
}
