// Checks all that the page uses against MDN's data on the oldest browsers that it supports.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { OLDEST_BROWSERS } from "../../scripts/lib/oldest-browsers.mjs";
import { scriptFeatures, styleFeatures, wasmFeatures } from "./page-features.mjs";
import { root } from "./support.mjs";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Features that the page can do without, and why. */
const OPTIONAL = [
  [/^api\.HTMLElement\.(show|hide)Popover$/, "polyfilled"],
  [/^api\.(Clipboard\.write|ClipboardItem)$/, "the page says to copy by hand"],
  [/^css\.selectors\.-(moz|webkit)-/, "each engine has a rule of its own"],
  [/^css\.properties\.(cursor|resize)\b/, "only for a mouse"],
  [/\.imageSmoothingQuality$/, "a photo is shrunk less smoothly"],
  [/\.subgrid$/, "the cells of a row stand below each other instead"],
  [
    /^css\.properties\.(field-sizing|font-family|forced-color-adjust|scrollbar-width|text-wrap|zoom)\b/,
    "only changes the look",
  ],
];

const entryAt = (path) => path.split(".").reduce((node, key) => node?.[key], data)?.__compat;
const compare = (one, other) => one.localeCompare(other, "en", { numeric: true });

/** The first version that has the feature with no flag, or "999". The build adds prefixes. */
function firstVersion(path, browser) {
  const statements = [entryAt(path).support[browser === "ios" ? "safari_ios" : browser]].flat();
  const versions = statements
    .filter(({ version_added, flags }) => /\d/.test(version_added) && !flags)
    .map(({ version_added }) => version_added.replace("≤", ""));
  return versions.sort(compare)[0] ?? "999";
}

const lacking = (path) =>
  Object.entries(OLDEST_BROWSERS).flatMap(([browser, oldest]) =>
    compare(firstVersion(path, browser), oldest) > 0 ? [`${browser} ${oldest} lacks ${path}`] : [],
  );

for (const [kind, features, samples] of [
  ["script", scriptFeatures, ["api.HTMLElement.showPopover", "javascript.builtins.Array.at"]],
  ["style", styleFeatures, ["css.selectors.has", "css.properties.container-type.inline-size"]],
]) {
  test(`the oldest browsers have every ${kind} feature that the page needs`, () => {
    const used = [...features()].filter(entryAt);
    for (const sample of samples) assert.ok(used.includes(sample), `the search missed ${sample}`);
    const needed = used.filter((path) => !OPTIONAL.some(([pattern]) => pattern.test(path)));
    assert.deepEqual(needed.flatMap(lacking), []);
  });
}

test("the oldest browsers have every extension of WebAssembly that the engine needs", () => {
  const used = [...wasmFeatures()];
  assert.ok(used.includes("webassembly.fixed-width-SIMD"));
  assert.deepEqual(
    used.filter((path) => !entryAt(path)),
    [],
  );
  assert.deepEqual(used.flatMap(lacking), []);
});

test("index.html lets in exactly the versions that it and the manual state", () => {
  const asked = ["webassembly.fixed-width-SIMD", "css.types.color.color-mix", "css.selectors.has"];
  for (const [browser, oldest] of Object.entries(OLDEST_BROWSERS)) {
    const first = asked.map((path) => firstVersion(path, browser)).sort(compare);
    assert.equal(first.at(-1), oldest, browser);
    if (browser === "ios") continue;
    for (const file of ["index.html", "docs/teaching.md"])
      assert.match(
        readFileSync(`${root}/${file}`, "utf8"),
        new RegExp(`${browser}\\s${oldest}\\b`, "i"),
        file,
      );
  }
});
