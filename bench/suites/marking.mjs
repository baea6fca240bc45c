// From choosing a class's hand-ins to the finished table, in the real page.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import * as engine from "../../js/node.js";
import { Lab } from "../../tests/e2e/support/lab-page.mjs";
import { figure, table } from "../lib/markdown.mjs";

const STUDENTS = [60, 600];
/** Marking remembers nothing of a run, so students can share these. */
const DIFFERENT_RUNS = 6;
const GOAL = { atLeast: { test: 0.8 } };

function onTable() {
  const row = (at) => Array.from({ length: 20 }, (_, column) => Math.sin(at * (column + 1.1)).toFixed(3));
  const rows = Array.from({ length: 10_000 }, (_, at) => `${row(at)},${at % 3 ? "yes" : "no"}`);
  const reader = new engine.TableReader(rows.join("\n"));
  const examples = reader.examples(reader.guess(20));
  return (weights_seed) => engine.Trainer.with_table({ hidden: [{ size: 32 }], weights_seed }, examples);
}

function onDigits() {
  const [train, test] = [8000, 2000];
  const part = (name, count) => {
    const bytes = gunzipSync(
      readFileSync(new URL(`../../public/images/digits-${name}-1.bin`, import.meta.url)),
    );
    return { labels: bytes.subarray(0, count), pixels: bytes.subarray(count) };
  };
  const set = { name: "digits", shape: [1, 28, 28], classes: [..."0123456789"] };
  engine.provide_images({ ...set, train: part("train", train), test: part("test", test) });
  const hidden = [8, 16].flatMap((size) => [{ kind: "conv", size, kernel: 5 }, { kind: "max_pool" }]);
  return (weights_seed) => {
    const settings = { data: { kind: "images" }, hidden, batch_size: 32, weights_seed };
    const { fragment } = engine.write_link(settings, {}, undefined, undefined, {
      name: set.name,
      train,
      test,
    });
    return engine.Trainer.load(engine.read_link(fragment).saved);
  };
}

const onSpiral = () => (weights_seed) =>
  new engine.Trainer({ hidden: [{ size: 64 }, { size: 64 }], weights_seed });

/** `prepare` gives a function from a seed to a new run. */
const EXERCISES = [
  { label: "Spiral, 2 × 64, three goals", goals: 3, prepare: onSpiral },
  { label: "Table of 10,000 × 20, 1 × 32", goals: 1, prepare: onTable },
  { label: "Digits, lenet", goals: 1, prepare: onDigits },
];

const asFile = (name, content) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(content),
});

/** The teacher's file, and then the hand-ins. */
function filesOf({ goals, prepare }) {
  const [newRun, ids] = [prepare(), [1, 2, 3].slice(0, goals)];
  const questions = (id) => [{ id: 10 + id, kind: "text", question: "What did you see?" }];
  const parts = ids.map((id) => ({ id, intro: "Train a network.", questions: questions(id), goal: GOAL }));
  const [exercise, start] = [{ id: "benchmark", title: "", parts }, newRun(0).save()];
  const works = Array.from({ length: DIFFERENT_RUNS }, (_, seed) => {
    const run = newRun(seed);
    run.step(100);
    const recorded = engine.record_run(run.save(), start, GOAL);
    const runs = Object.fromEntries(ids.map((id) => [id, recorded]));
    return engine.write_hand_in({ name: "NAME", answers: { 11: "It learned." }, runs }, exercise, start);
  });
  const handIn = (_, at) =>
    asFile(`${at}.hand-in.json`, works[at % works.length].replace("NAME", `Student ${at}`));
  return [
    asFile("teacher", engine.write_teacher_file({ exercise }, start)),
    ...Array.from({ length: STUDENTS.at(-1) }, handIn),
  ];
}

async function secondsToMark(session, files, pictures) {
  const lab = new Lab(await session.browser.newPage());
  await lab.open((await session.site()).url);
  await lab.button("Open").click();
  // Playwright takes long to hand files over, so the time starts when the page has them.
  await lab.page.evaluate(() => addEventListener("change", () => performance.mark("chosen"), true));
  await lab.page.getByRole("dialog").locator("input[type=file]").setInputFiles(files);
  const isDrawn = (count) => document.querySelectorAll(".marks canvas[width]").length === count;
  await lab.page.waitForFunction(isDrawn, pictures, { timeout: 0 });
  const milliseconds = await lab.page.evaluate(() => performance.measure("marking", "chosen").duration);
  await lab.page.close();
  return milliseconds / 1000;
}

export default async function marking(session) {
  await engine.init();
  const rows = [];
  for (const exercise of EXERCISES) {
    const files = filesOf(exercise);
    const row = [exercise.label, figure(files[1].buffer.length / 1000)];
    for (const count of STUDENTS)
      row.push(figure(await secondsToMark(session, files.slice(0, 1 + count), count * exercise.goals)));
    rows.push(row);
  }
  return table(["Exercise", "kB a file", ...STUDENTS.map((count) => `Seconds for ${count}`)], rows);
}
