// A file dropped, or a table or link pasted, anywhere on the page.

import { signal } from "@preact/signals";
import { fetchCode } from "../../state/fetch-code.ts";
import { openFiles, openLink } from "../../state/files.ts";
import { isIdx, isPicture } from "../../state/images.ts";
import { complain } from "../../state/notices.ts";
import { isChoosing, openTable } from "../../state/own-data.ts";
import { shows } from "../../state/visibility.ts";
import { listeners } from "../listeners.ts";

export const isDraggingOver = signal(false);

const isLink = (text: string) => /^(https?:|file:|#)[^\r\n]*$/.test(text.trim());

function takeFiles(transfer: DataTransfer): void {
  isChoosing.value = false;
  // The browser empties `transfer` as soon as the event is over.
  const files = [...transfer.files];
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const folders = entries.filter((entry) => entry.isDirectory);
  if (folders.length > 0 || files.some(isIdx) || files.every(isPicture)) {
    fetchCode(() => import("../../state/dropped-images.ts"))
      .then(({ takeImages }) => takeImages(files, folders))
      .catch(complain);
  } else void openFiles(files);
}

/** Says whether the text was a link or could be a table. */
export function takeText(text: string): boolean {
  if (isLink(text) && shows("files")) {
    isChoosing.value = false;
    void openLink(text);
  } else if (/[\r\n]/.test(text.trim()) && shows("own_data")) openTable(text);
  else return false;
  return true;
}

/** Listens until the returned function is called. */
export function acceptDropsAndPastes(): () => void {
  const { on, stop } = listeners();
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;

  // Left alone, the browser would show the file in place of the lab.
  on("dragover", (event) => hasFiles(event) && event.preventDefault());
  // A drag enters each element before it leaves the one before.
  let entered: EventTarget | null = null;
  on("dragenter", (event) => {
    entered = event.target;
    isDraggingOver.value = hasFiles(event) && shows("own_data", "files");
  });
  on("dragleave", (event) => {
    if (event.target === entered) isDraggingOver.value = false;
  });
  on("drop", (event) => {
    isDraggingOver.value = false;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    takeFiles(event.dataTransfer);
  });
  on("paste", ({ target, clipboardData }) => {
    const isTyping =
      target instanceof Element && target.matches("input[type=text], input:not([type]), textarea");
    if (isTyping || !clipboardData) return;
    // Cells copied from a spreadsheet come as text and as a picture of them, so text goes first.
    if (!takeText(clipboardData.getData("text/plain")) && clipboardData.files.length > 0)
      takeFiles(clipboardData);
  });
  return stop;
}
