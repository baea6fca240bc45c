// Pictures, folders and IDX files that were dropped on the page.

import { hasHandIns, openFiles } from "./files.ts";
import { MAX_PICTURES } from "./image-folders.ts";
import { droppedPhoto, type FileAtPath, hasImages, isIdx, isPicture, ownImages } from "./images.ts";
import { trainOnIdx } from "./own-images.ts";
import { shows } from "./visibility.ts";

/** Stops soon after the limit, so that a whole disk is refused quickly. */
async function collect(entry: FileSystemEntry, files: FileAtPath[]): Promise<void> {
  if (entry.name.startsWith(".") || files.length > 2 * MAX_PICTURES) return;
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    files.push({ file, path: entry.fullPath });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // Each call gives only some of a folder's entries.
  const next = () => new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
  for (let some = await next(); some.length > 0 && files.length <= 2 * MAX_PICTURES; some = await next())
    for (const child of some) await collect(child, files);
}

export async function takeImages(dropped: File[], folders: FileSystemEntry[]): Promise<void> {
  if (folders.length === 0 && !dropped.some(isIdx)) {
    if (!hasImages.value)
      throw new Error(
        "Only a network that learns from images can read a photo. Choose Digits or Clothes first.",
      );
    droppedPhoto.value = dropped[0];
    return;
  }
  const found: FileAtPath[] = [];
  for (const folder of folders) await collect(folder, found);
  const files = folders.length > 0 ? found.map(({ file }) => file) : dropped;
  // A folder of homework may hold a student's photo too.
  if (await hasHandIns(files.filter((file) => !isPicture(file)))) return openFiles(files);
  if (!shows("own_data")) throw new Error("This page does not take such files.");
  if (files.some(isIdx)) await trainOnIdx(folders.length > 0 ? files.filter(isIdx) : files);
  else if (files.some(isPicture)) ownImages.value = found;
  else if (files.length > 0) await openFiles(files);
}
