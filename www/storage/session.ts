// Small pieces of work that outlast a reload of the tab, as JSON in its session storage.

import { ID_KEY } from "./shelf.ts";

/** `undefined` forgets. Where storage is denied or full, the experiment's autosave tells the user. */
export function remember(name: string, value: unknown): void {
  try {
    if (value === undefined) sessionStorage.removeItem(`${ID_KEY} ${name}`);
    else sessionStorage.setItem(`${ID_KEY} ${name}`, JSON.stringify(value));
  } catch {
    // The work is still on the page.
  }
}

/** What was remembered, unless it has been damaged into another shape than `sample` has. */
export function recall<T>(name: string, sample: T): T | undefined {
  try {
    const value: unknown = JSON.parse(sessionStorage.getItem(`${ID_KEY} ${name}`) ?? "");
    return isShapedLike(sample, value) ? (value as T) : undefined;
  } catch {
    return undefined;
  }
}

/** A list may have any length. The first item of the sample's stands for all. */
function isShapedLike(sample: unknown, value: unknown): boolean {
  if (Array.isArray(sample))
    return Array.isArray(value) && value.every((item) => isShapedLike(sample[0], item));
  if (!(sample instanceof Object && value instanceof Object))
    return typeof sample === typeof value && value !== null;
  const fields = Object.entries(sample);
  return (
    Object.keys(value).length === fields.length &&
    fields.every(([name, field]) => isShapedLike(field, Reflect.get(value, name)))
  );
}
