import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Numbers or nested lists of them. `allowed` is a distance, or gives one for each expected number. */
export function near(got, expected, allowed, what = "") {
  const [ours, theirs] = [got, expected].map((value) => [value].flat(Infinity));
  assert.equal(ours.length, theirs.length, what);
  theirs.forEach((value, index) => {
    const distance = typeof allowed === "function" ? allowed(value) : allowed;
    assert.ok(Math.abs(ours[index] - value) <= distance, `${what} ${ours[index]} is not ${value}`);
  });
}
