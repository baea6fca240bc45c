// How many workers the page may keep busy.

const MOST_WORKERS = 64;

const asked = Number(new URLSearchParams(location.search).get("workers"));

export const cores = {
  cores: navigator.hardwareConcurrency,
  /** `?workers=3` in the address means exactly three, faster or not. */
  workers: Number.isInteger(asked) && asked >= 1 ? Math.min(asked, MOST_WORKERS) : null,
};
