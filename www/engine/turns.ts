// Keeps the user's actions in order. While one is still being prepared, as when a file is read,
// the later ones wait, so that they apply to its result.

import { computed, signal } from "@preact/signals";

const isHeld = signal(false);
const waiting: (() => void)[] = [];

export const isTurnHeld = computed(() => isHeld.value);

/** Runs `action` at once, unless an earlier one holds the turn. */
export function inTurn<T>(action: () => T | Promise<T>): Promise<T> {
  const run = async () => action();
  return isHeld.peek() ? new Promise((resolve) => waiting.push(() => resolve(run()))) : run();
}

/**
 * An action in two parts. Later actions wait until `prepare` has ended and `finish` has been called.
 * So `prepare` must not wait for an action or for `call`, though `finish` may.
 */
export function holdTurn<Prepared, T>(
  prepare: () => Promise<Prepared>,
  finish: (prepared: Prepared) => T | Promise<T>,
): Promise<T> {
  return inTurn(async () => {
    isHeld.value = true;
    const [outcome] = await Promise.allSettled([(async () => prepare())()]);
    isHeld.value = false;
    const result = inTurn(() =>
      outcome.status === "fulfilled" ? finish(outcome.value) : Promise.reject(outcome.reason),
    );
    while (waiting.length > 0 && !isHeld.peek()) waiting.shift()?.();
    return result;
  });
}
