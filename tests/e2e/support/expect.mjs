// Playwright's `expect`, looking more often. By itself it soon rests for half a second or more between
// two looks, which adds up to minutes over all tests.

import { expect as usual } from "@playwright/test";

export const TIMEOUT_MS = 15_000;
/** A locator's matcher rests for at most a fifth of its timeout, which here leaves rests of 100 ms. */
const EAGER_MS = 2400;
const eager = usual.configure({ timeout: EAGER_MS });
const patient = usual.configure({ timeout: TIMEOUT_MS - EAGER_MS });

const INTERVALS = [10, 20, 30, 50, 50, 100];

/** @type {typeof usual.poll} */
const poll = (read, options) =>
  usual.poll(read, {
    intervals: INTERVALS,
    ...(typeof options === "string" ? { message: options } : options),
  });

/**
 * The matchers of a locator.
 * @param {(expect: typeof usual) => any} of applies an `expect` to the locator
 * @returns {object}
 */
function matchers(of) {
  /** @type {(name: string | symbol) => (...args: any[]) => Promise<void>} */
  const matcher =
    (name) =>
    async (...args) => {
      if (args.at(-1)?.timeout !== undefined) return await of(usual)[name](...args);
      try {
        await of(eager)[name](...args);
      } catch {
        await of(patient)[name](...args);
      }
    };
  return new Proxy(
    {},
    { get: (_, name) => (name === "not" ? matchers((each) => of(each).not) : matcher(name)) },
  );
}

export const expect = new Proxy(usual, {
  get: (_, name) => (name === "poll" ? poll : Reflect.get(usual, name)),
  apply: (_, __, [value, message]) =>
    value?.waitFor ? matchers((each) => each(value, message)) : usual(value, message),
});
