// Saved files, links, hand-ins and teachers' files with random damage: each is used or refused, within a memory cap.
// This runs on WebAssembly, where sizes have 32 bits and the memory's size shows the most that was ever needed.
// `STRESS_CASES=5000 node --test tests/node/damaged-formats.test.mjs` runs the long version.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateRawSync, deflateSync, inflateRawSync } from "node:zlib";
import * as engine from "../../pkg/full/spiral_lab.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
const { memory } = engine.initSync({ module: read("pkg/full/spiral_lab_bg.wasm") });
// Marking draws its pictures into these.
globalThis.ImageData = class {};

const CASES = Number(process.env.STRESS_CASES ?? 300);
const MAX_MEGABYTES = 250;
const DICTIONARY = read("src/formats/link/dictionary.txt");
const ODD = [
  null,
  true,
  0,
  1,
  2,
  7,
  33,
  512,
  -1,
  0.5,
  1e38,
  1e300,
  2 ** 31,
  2 ** 32 - 1,
  2 ** 52,
  [],
  {},
  [0, 0],
];
const WORDS = ["", "table", "images", "drawn", "conv", "max_pool", "dense", "number", "é".repeat(3000)];

let state = 1;
function below(count) {
  state = (state * 48_271) % 2_147_483_647;
  return state % count;
}
const pick = (list) => list[below(list.length)];

/** Every object or array within `value`, with each of its keys. Of a long array, only the first few. */
function placesIn(value) {
  if (!(value instanceof Object)) return [];
  const keys = Object.keys(value).slice(0, Array.isArray(value) ? 4 : undefined);
  return keys.flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

function spoiledJson(text) {
  const json = JSON.parse(text);
  for (let left = pick([1, 1, 1, 2, 3]); left > 0; left--) {
    const [owner, key] = pick(placesIn(json));
    const alike = typeof owner[key] === "string" ? pick(WORDS) : below(12);
    owner[key] = structuredClone(pick([pick(ODD), pick(ODD), alike, alike, undefined]));
  }
  return JSON.stringify(json);
}

function spoiledBytes(bytes) {
  const copy = Buffer.from(bytes);
  const at = below(copy.length + 1);
  return pick([
    () => copy.subarray(0, at),
    () => copy.fill(pick([0xff, 0x7f, below(256)]), at, Math.min(at + pick([1, 4, 99]), copy.length)),
  ])();
}

/** For a line of JSON and the bytes after it. */
function spoiledLine(bytes) {
  const end = bytes.indexOf("\n");
  const [line, rest] = [bytes.subarray(0, end), bytes.subarray(end + 1)];
  const parts = below(4) ? [spoiledJson(line), "\n", rest] : [line, "\n", spoiledBytes(rest)];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

/** As docs/formats.md gives it. Damage has to go under the checksum, or none would get past it. */
function packed(bytes) {
  const checksum = deflateSync(Buffer.concat([DICTIONARY, bytes])).subarray(-4);
  return Buffer.concat([deflateRawSync(bytes), checksum]).toString("base64url");
}
const unpacked = (code) => inflateRawSync(Buffer.from(code, "base64url"), { dictionary: DICTIONARY });

function spoiledSaved(saved) {
  const file = Buffer.from(saved);
  const end = 8 + file.readUInt32LE();
  const outer = JSON.parse(file.subarray(8, end));
  const part = below(6);
  if (part === 0) return spoiledBytes(file);
  if (part > 1) outer.__metadata__.spiral_lab = spoiledJson(outer.__metadata__.spiral_lab);
  const header = Buffer.from(part > 1 ? JSON.stringify(outer) : spoiledJson(JSON.stringify(outer)));
  return Buffer.concat([Buffer.from(Uint32Array.of(header.length, 0).buffer), header, file.subarray(end)]);
}

const GOAL = { atLeast: { test: 0.5 }, atMost: { loss: 2 } };
const QUESTIONS = [
  { id: 2, kind: "choice", question: "Will it?", options: ["Yes", "No"], answer: "Yes" },
  { id: 3, kind: "number", question: "How far?", answer: "1", tolerance: 0.1 },
];
const EXERCISE = { id: "a", title: "A", parts: [{ id: 1, intro: "Try.", questions: QUESTIONS, goal: GOAL }] };
const PAGE = { instructions: "Look.", hidden_parts: ["noise"], exercise: EXERCISE };

const rows = Array.from({ length: 30 }, (_, at) => `${at % 7},v${at % 3},${at % 5},${at % 2 ? "p" : "q"}`);
const TABLE = { name: "Plants", text: ["a,b,c,d", ...rows].join("\n") };
const pixels = (count) => ({
  pixels: Uint8Array.from({ length: 64 * count }, (_, at) => at * at),
  labels: Uint8Array.from({ length: count }, (_, at) => at % 2),
});
const IMAGES = { shape: [1, 8, 8], train: pixels(12), test: pixels(4) };
engine.provide_images({ ...IMAGES, name: "small" });

function onTable(features) {
  const reader = new engine.TableReader(TABLE.text);
  const plan = { ...reader.guess(3), features };
  const examples = reader.examples(plan, TABLE.name, { built_in: "plants", options: {}, plan });
  return engine.Trainer.with_table({ hidden: [{ size: 3 }], data: { validation_share: 0.2 } }, examples);
}

function afterSteps(trainer) {
  trainer.step(3);
  return trainer.save();
}

const CONVOLUTION = {
  data: { kind: "images", validation_share: 0.2, shift: 1 },
  hidden: [{ kind: "conv", size: 2, kernel: 3, stride: 1, padding: 1 }, { kind: "max_pool" }, { size: 3 }],
};
const needed = { name: "small", train: 12, test: 4 };
const onNamedImages = engine.write_link(CONVOLUTION, {}, undefined, undefined, needed).fragment;
const points = [0, 1, 2, 3].map((at) => [at / 4, 0, at % 2, at > 1]);
const SAVED = [
  onTable([0, 1, 2]),
  // With this many weights, its link has the step in their place.
  new engine.Trainer({ hidden: [{ size: 24 }, { size: 24 }], data: { points: 9, validation_share: 0.2 } }),
  new engine.Trainer({ hidden: [], data: { kind: "drawn", classes: 2, drawn: { points } } }),
  engine.Trainer.with_images(CONVOLUTION, IMAGES),
  engine.Trainer.load(engine.read_link(onNamedImages).saved),
].map(afterSteps);

function handIn(saved, start) {
  const work = {
    name: "Ann",
    answers: { 2: "Yes", 3: "1,0" },
    runs: { 1: engine.record_run(saved, start, GOAL) },
  };
  return { start, text: engine.write_hand_in(work, EXERCISE, start) };
}
const HAND_INS = [
  ...SAVED.map((saved) => handIn(saved, saved)),
  handIn(afterSteps(onTable([1, 2])), SAVED[0]),
];

const assertWithinCap = (what) =>
  assert.ok(memory.buffer.byteLength < MAX_MEGABYTES * 1e6, `memory, ${what}`);

/** Gives nothing if the engine refuses with a message. A panic is a `RuntimeError`, and so fails the test. */
function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (error.constructor !== Error) throw error;
  }
}

/** `attempt` says whether the damaged input was used. Enough must be, or the damage would test only the first check. */
function fuzz(name, attempt) {
  test(name, () => {
    let used = 0;
    for (let seed = 1; seed <= CASES; seed++) {
      state = seed * 7919;
      assert.doesNotThrow(() => {
        used += attempt() ? 1 : 0;
      }, `case ${seed}`);
      assertWithinCap(`case ${seed}`);
    }
    assert.ok(used > CASES / 20 && used < CASES * 0.9, `${used} of ${CASES} were used`);
  });
}

function trainsOn(saved) {
  const trainer = engine.Trainer.load(saved);
  trainer.step(1);
  const { train, validation, test } = trainer.metrics();
  trainer.free();
  assert.ok([train, validation, test].every(({ loss }) => Number.isFinite(loss)));
  return true;
}

function markOne(exercise, start, file) {
  const { marks } = engine.mark_batch(exercise, start, ["a"], [Buffer.from(file)], {
    side: 8,
    dark: false,
    points: true,
  });
  const [row, ...others] = engine.join_marks(exercise, [marks]).marks.rows;
  assert.ok(others.length === 0 && (row.points !== null || row.remarks.length > 0));
  return row;
}

function withRun(text, change) {
  const json = JSON.parse(text);
  json.work.runs[1].network = packed(change(unpacked(json.work.runs[1].network)));
  return JSON.stringify(json);
}

fuzz("a damaged saved file is refused or trains on", () => {
  const file = spoiledSaved(pick(SAVED));
  return unlessRefused(() => !engine.Trainer.load(file).free()) && trainsOn(file);
});

const CODES = SAVED.map((saved) =>
  engine.write_link(engine.Trainer.load(saved).settings(), PAGE, saved).fragment.slice("#lab=2.".length),
);

fuzz("a damaged link is refused or trains on", () => {
  const link = `#lab=2.${packed(spoiledLine(unpacked(pick(CODES))))}`;
  const opened = unlessRefused(() => engine.read_link(link, engine.linked_table(link) && TABLE));
  return opened && trainsOn(opened.saved);
});

fuzz("a damaged hand-in gets one row, and a run that is scored opens", () => {
  const { start, text } = pick(HAND_INS);
  const file = pick([spoiledJson, spoiledBytes, ...Array(3).fill(() => withRun(text, spoiledLine))])(text);
  const [own] = engine.exercise_of_hand_ins([Buffer.from(file)]) ?? [];
  if (own) markOne(own, start, file);
  return (
    markOne(EXERCISE, start, file).goals[0]?.scores &&
    trainsOn(engine.run_of_hand_in(Buffer.from(file), 1, start))
  );
});

fuzz("a damaged teacher's file is refused or marks", () => {
  const { start, text } = pick(HAND_INS);
  const whole = Buffer.from(engine.write_teacher_file(PAGE, below(3) ? start : spoiledSaved(start)));
  const body = whole.indexOf("\n") + 1;
  const file = below(5)
    ? Buffer.concat([whole.subarray(0, body), spoiledLine(whole.subarray(body))])
    : spoiledBytes(whole);
  return unlessRefused(() => {
    const { page, saved } = engine.read_teacher_file(file);
    return markOne(page.exercise, saved, text);
  });
});

test("JSON that would fill the memory as a tree of values is refused", () => {
  const [{ start, text }, wasteful] = [HAND_INS[0], `[${'{"":0},'.repeat(2_500_000)}0]`];
  assert.match(markOne(EXERCISE, start, text.replace('"Ann"', wasteful)).remarks[0], /damaged/);
  const small = withRun(text, () => Buffer.from(`${wasteful}\n`));
  assert.match(markOne(EXERCISE, start, small).goals[0].remark, /damaged/);
  assert.throws(
    () => engine.read_teacher_file(Buffer.from(`spiral_lab_exercise 1\n${wasteful}\n`)),
    /damaged/,
  );
  assertWithinCap("after all three");
});
