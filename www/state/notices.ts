// Things that the page has to tell the user.

import { signal } from "@preact/signals";

/** The lab cannot go on. */
export const failure = signal<{ kind: "unsupported" | "not loaded" | "crashed"; cause?: string } | null>(
  null,
);

/** A message that stays until it is dismissed or, if it is not an error, for a few seconds. */
export const notice = signal<{ text: string; isError: boolean } | null>(null);

/** Read out by screen readers only. */
export const announcement = signal("");

/** The engine is carrying out a command. */
export const busy = signal(false);

export function notify(text: string): void {
  notice.value = { text, isError: false };
}

export function complain(error: unknown): void {
  notice.value = { text: error instanceof Error ? error.message : String(error), isError: true };
}
