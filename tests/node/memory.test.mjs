// WebAssembly never gives memory back, so its size shows the most that the page's engine has needed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { initSync, Lab } from "../../pkg/lean/spiral_lab.js";

const { memory } = initSync({
  module: readFileSync(new URL("../../pkg/lean/spiral_lab_bg.wasm", import.meta.url)),
});

test("the engine's memory levels off once Undo and the timeline are full", () => {
  const lab = new Lab({ data: { points: 10 } });
  const megabytesAfter = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      for (const size of [512, 3, 200, 16]) {
        const settings = { data: { points: 10 }, hidden: [{ size }, { size }] };
        lab.edit({ settings }, { label: "Resize" });
        lab.advance(round % 4, 1e9, Infinity);
        lab.edit({ settings }, { label: "Reset", restart: true });
        lab.advance((7 * round) % 30, 1e9, Infinity);
        lab.save();
      }
    }
    return memory.buffer.byteLength / 1e6;
  };
  const [early, late] = [megabytesAfter(30), megabytesAfter(60)];
  // Their budgets come to 160 MB.
  assert.ok(late < 1.1 * early && late < 250, `${early} MB, then ${late} MB`);
});
