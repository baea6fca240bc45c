// The user's own data: a table on its way in, or the brush in hand.

import { signal } from "@preact/signals";

/** The table whose preview is open. */
export const offered = signal<File | string | null>(null);

/** Opens the preview of a table. The experiment stays as it is until the user starts training. */
export function openTable(source: File | string): void {
  offered.value = source;
}
