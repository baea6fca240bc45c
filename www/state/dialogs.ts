// Which of the dialogs about files is open.

import { batch, signal } from "@preact/signals";

export const fileDialog = signal<"open" | "share" | "marks" | null>(null);

/** The files being marked. They stay while the teacher looks at a student's run. */
export const handIns = signal<File[] | null>(null);

/** Files that arrive while the marks are on show are added to them. */
export function markFiles(files: File[]): void {
  batch(() => {
    handIns.value = [...(fileDialog.value === "marks" ? (handIns.value ?? []) : []), ...files];
    fileDialog.value = "marks";
  });
}
