// Small pieces of work that outlast a reload of the tab, as JSON in its session storage.

export const isEmbedded = window !== window.top;

/** Tells an offline file from an earlier one of the same name. It is empty on the site. */
export const fileStamp =
  document.querySelector<HTMLMetaElement>('meta[name="spiral-lab-experiment"]')?.dataset.made ?? "";

/** The index of each frame on the way down from the top page. Pages of any origin reveal these. */
function positionOf(frame: Window): number[] {
  const { parent } = frame;
  if (frame === parent) return [];
  const siblings = Array.from({ length: parent.length }, (_, index) => parent[index]);
  return [...positionOf(parent), siblings.indexOf(frame)];
}

const ADDRESS = `${location.pathname}${fileStamp}${isEmbedded ? window.name + location.hash : ""}`;
/** The frames of one page share a session storage, so each goes by its position and its link. */
export const SESSION_KEY = ["spiral-lab", ...positionOf(window), ADDRESS].join(" ");

/** Version 1 knew a frame by its link alone. */
function renameOldKeys(): void {
  const old = `spiral-lab ${ADDRESS}`;
  for (const [key, value] of Object.entries(sessionStorage)) {
    if (key !== old && !key.startsWith(`${old} `)) continue;
    sessionStorage.removeItem(key);
    sessionStorage.setItem(SESSION_KEY + key.slice(old.length), value);
  }
}

try {
  if (isEmbedded && location.hash + fileStamp !== "") renameOldKeys();
} catch {
  // Where storage is denied there is nothing to rename.
}

/** `undefined` forgets. Where storage is denied or full, the experiment's autosave tells the user. */
export function remember(name: string, value: unknown): void {
  try {
    if (value === undefined) sessionStorage.removeItem(`${SESSION_KEY} ${name}`);
    else sessionStorage.setItem(`${SESSION_KEY} ${name}`, JSON.stringify(value));
  } catch {
    // The work is still on the page.
  }
}

/** What was remembered, unless it has been damaged into another shape than `sample` has. */
export function recall<T>(name: string, sample: T): T | undefined {
  try {
    const value: unknown = JSON.parse(sessionStorage.getItem(`${SESSION_KEY} ${name}`) ?? "");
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
