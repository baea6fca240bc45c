// Every `js` block of the manual runs as a program of its own. Rust blocks run as doctests.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { init, Trainer } from "spiral-lab";
import { root } from "./support.mjs";

const read = (path) => readFileSync(`${root}/${path}`, "utf8");
const pages = [...readdirSync(root), ...readdirSync(`${root}/docs`).map((name) => `docs/${name}`)].filter(
  (path) => path.endsWith(".md"),
);

for (const page of pages) {
  const text = read(page);
  for (const [index, [, input]] of [...text.matchAll(/^```(?:js|javascript)\n(.*?)^```/gms)].entries()) {
    test(`${page}, example ${index + 1}`, () => {
      const options = { input, cwd: root, encoding: "utf8", timeout: 120_000 };
      const { status, stderr } = spawnSync(process.execPath, ["--input-type=module"], options);
      assert.equal(status, 0, stderr);
    });
  }
  if (text.includes("```rust")) {
    test(`${page} is among the doctests`, () => {
      assert.ok(read("src/lib.rs").includes(`include_str!("../${page}")`));
    });
  }
}

test("docs/api.md gives every setting with its default", async () => {
  await init();
  const rows = read("docs/api.md").replace(/ +/g, " ").split("\n");
  const visit = (path, value) => {
    if (value?.constructor === Object) {
      for (const [key, inner] of Object.entries(value)) visit(path ? `${path}.${key}` : key, inner);
      return;
    }
    const row = rows.find((row) => row.startsWith(`| \`${path}\` |`));
    assert.ok(row, `${path} is missing`);
    if (path === "hidden") visit("hidden[]", value[0]);
    else if (value !== null) assert.deepEqual(JSON.parse(row.split("`")[3]), value, path);
  };
  visit("", new Trainer().settings());
});
