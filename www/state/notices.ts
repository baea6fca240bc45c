// Things that the page has to tell the user.

import { signal } from "@preact/signals";

/** News stays for a few seconds, an error until the user moves on, and a warning until it is dismissed. */
export const notice = signal<{ text: string; kind: "news" | "error" | "warning" } | null>(null);

/** Read out by screen readers only. */
export const announcement = signal("");

export function notify(text: string): void {
  notice.value = { text, kind: "news" };
}

export function complain(error: unknown): void {
  notice.value = { text: error instanceof Error ? error.message : String(error), kind: "error" };
}

export function warnOfStorage(error: unknown, consequence: string): void {
  const isFull = error instanceof Error && error.name === "QuotaExceededError";
  const cause = isFull
    ? "This browser’s storage is full"
    : "This browser did not let the lab store your work";
  notice.value = { kind: "warning", text: `${cause}, so a reload would lose ${consequence}` };
}
