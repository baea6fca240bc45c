// Reads a folder of pictures for each class.

import type { Framing } from "../../pkg/full/spiral_lab.js";
import { BadPicture, framePhoto } from "../engine/images/photo.ts";
import { whole } from "../format.ts";
import { type FileAtPath, isPicture } from "./images.ts";
import { type ImageClass, MAX_CLASSES } from "./own-images.ts";

export const MAX_PICTURES = 10_000;
/** The browser decodes pictures side by side, but a phone's photo takes 50 MB while it is open. */
const AT_ONCE = 4;

/** Files that operating systems leave in folders. */
const isClutter = (path: string) => /(^|\/)(\.|__MACOSX\/|thumbs\.db$|desktop\.ini$)/i.test(path);

/** The files by the name of the folder that they lie in. Throws if they are past a limit. */
function byFolder(files: FileAtPath[]): Map<string, FileAtPath[]> {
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

export interface Pictures {
  classes: ImageClass[];
  /** A sentence for each file that could not be read. */
  skipped: string[];
}

/** `onProgress` gets the share of the files that has been read. */
export function folderReader(files: FileAtPath[], framing: Framing, onProgress: (share: number) => void) {
  const folders = byFolder(files);
  const total = [...folders.values()].flat().length;
  const results = new Map<FileAtPath, Uint8Array | BadPicture>();
  let isStopped = false;

  async function readFrom(queue: Iterable<FileAtPath>): Promise<void> {
    for (const picture of queue) {
      if (isStopped) return;
      const result = await framePhoto(picture.file, framing, picture.path).catch((error) => {
        if (error instanceof BadPicture) return error;
        throw error;
      });
      results.set(picture, result);
      onProgress(results.size / total);
    }
  }

  function collected(): Pictures {
    const all = [...folders].map(([name, some]) => ({ name, read: some.map((it) => results.get(it)) }));
    return {
      classes: all
        .map(({ name, read }) => ({
          name: name || "No folder",
          images: read.filter((it) => it instanceof Uint8Array),
        }))
        .filter(({ images }) => images.length > 0),
      skipped: all
        .flatMap(({ read }) => read.filter((it) => it instanceof BadPicture))
        .map((it) => it.message),
    };
  }

  return {
    /** Goes on until the first `count` files of each folder are read, and gives them in their order. */
    async read(count: number): Promise<Pictures> {
      const wanted = [...folders.values()].flatMap((some) => some.slice(0, count));
      // The loops share one iterator, so each takes the next file that none has taken.
      const queue = wanted.filter((picture) => !results.has(picture)).values();
      await Promise.all(Array.from({ length: AT_ONCE }, () => readFrom(queue)));
      return collected();
    },
    stop(): void {
      isStopped = true;
    },
  };
}
