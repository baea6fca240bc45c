// Things that the page has to tell the user.

import { signal } from "@preact/signals";

/** The lab cannot go on. */
export const failure = signal<{ kind: "unsupported" | "not loaded" | "crashed"; cause?: string } | null>(
  null,
);

/** News stays for a few seconds, an error until the user moves on, and a warning until it is dismissed. */
export const notice = signal<{ text: string; kind: "news" | "error" | "warning" } | null>(null);

/** Read out by screen readers only. */
export const announcement = signal("");

/** The engine is carrying out a command. */
export const busy = signal(false);

export function notify(text: string): void {
  notice.value = { text, kind: "news" };
}

export function complain(error: unknown): void {
  notice.value = { text: error instanceof Error ? error.message : String(error), kind: "error" };
}
