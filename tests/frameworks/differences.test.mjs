// The manual's table of why other tools print other numbers. The notebooks' test shows that undoing
// these differences gives the page's numbers.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ensureFrameworks } from "../../scripts/lib/python.mjs";
import { root } from "../../scripts/lib/run.mjs";

test("the manual says what PyTorch and Keras do by default", () => {
  const found = JSON.parse(execFileSync(ensureFrameworks(), [`${root}/tests/frameworks/differences.py`]));
  const section = readFileSync(`${root}/docs/exports.md`, "utf8")
    .split("\n## ")
    .find((text) => text.startsWith("Why"));
  const rows = section.split("\n").filter((line) => line.startsWith("|"));
  const cells = rows.slice(2).map((row) => row.split("|").map((cell) => cell.trim()));
  assert.deepEqual(
    Object.fromEntries(cells.map(([, name, , pytorch, keras]) => [name, [pytorch, keras]])),
    found,
  );
});
