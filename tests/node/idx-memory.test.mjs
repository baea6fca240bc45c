// IDX files that claim or unpack to a huge size, and damaged ones, under a cap on memory.
// WebAssembly never gives memory back, so its size shows the most that any file has needed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { initSync, read_idx } from "../../pkg/full/spiral_lab.js";

const { memory } = initSync({
  module: readFileSync(new URL("../../pkg/full/spiral_lab_bg.wasm", import.meta.url)),
});

function header(...sizes) {
  const bytes = Buffer.alloc(4 + 4 * sizes.length);
  bytes.set([0, 0, 8, sizes.length]);
  for (const [at, size] of sizes.entries()) bytes.writeUInt32BE(size, 4 + 4 * at);
  return bytes;
}

const megabyte = gzipSync(Buffer.alloc(1e6));
/** A header and then that many megabytes of zeros, packed a thousand times smaller. */
const bomb = (megabytes, ...sizes) =>
  Buffer.concat([gzipSync(header(...sizes)), ...Array(megabytes).fill(megabyte)]);
const read = (...files) => read_idx(Object.keys(files), files);

function assertWithin(megabytes) {
  assert.ok(memory.buffer.byteLength < megabytes * 1e6, `${memory.buffer.byteLength} bytes`);
}

test("files past the limits are refused without being unpacked", () => {
  const full = bomb(60, 24_000, 50, 50);
  assert.throws(() => read(header(2 ** 32 - 1, 64, 64)), /limit for this size is 14648/);
  assert.throws(() => read(header(2 ** 16, 2 ** 16, 2 ** 16)), /each side must be from 1 to 64/);
  assert.throws(() => read(bomb(5000, 10, 28, 28)), /longer than its header says/);
  assert.throws(() => read(full, full, full, full), /96000 images, and the limit for this size is 24000/);
  assert.throws(() => read(...Array(100).fill(bomb(61, 24_000, 50, 50))), /at most 4 IDX files/);
  assertWithin(25);
});

test("any sizes in a header need no more memory than the largest set that is allowed", () => {
  let state = 16;
  const pick = (list) => {
    state = (state * 48_271) % (2 ** 31 - 1);
    return list[state % list.length];
  };
  const sizes = [0, 1, 3, 28, 64, 65, 14_648, 100_000, 2 ** 31, 2 ** 32 - 1];
  const file = () => bomb(pick([0, 1]), ...Array.from({ length: pick([1, 3, 3, 4]) }, () => pick(sizes)));
  for (let round = 0; round < 300; round++)
    assert.throws(() => read(file(), file(), file(), file()), /together with|the limit for this size/);
  assert.throws(() => read(bomb(5000, 24_000, 50, 50)), /longer than its header says/);
  // The limit is 60 MB of pixels.
  assertWithin(100);
});
