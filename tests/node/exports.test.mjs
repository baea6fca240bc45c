// Exported models, run by real NumPy and ONNX Runtime, against the engine that the page uses.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  catalog,
  export_history,
  export_numpy,
  export_onnx,
  init,
  Lab,
  TableReader,
  Trainer,
} from "../../js/node.js";
import { ensurePython } from "../../scripts/lib/python.mjs";

await init();
const python = ensurePython();
const folder = mkdtempSync(join(tmpdir(), "spiral-exports-"));
after(() => rmSync(folder, { recursive: true }));

const known = catalog();
const values = (choices) => choices.map(({ value }) => value);
const trainTo = (lab, epoch) => lab.advance(1e9, 1e9, epoch);
const [EPOCHS_BEFORE, EPOCHS_AFTER] = [15, 5];
const SPOTS = Array.from({ length: 40 }, (_, k) => [1.5 * Math.sin(7.1 * k + 1), 1.5 * Math.cos(3.3 * k)]);

function generated(name, settings, more) {
  const lab = new Lab({ hidden: [{ size: 7, activation: "tanh" }], ...settings });
  const { limits } = lab.setup();
  return {
    name,
    lab,
    rows: SPOTS.map((spot) => limits.map(([, reach], axis) => reach * spot[axis])),
    ...more,
  };
}

const HOSTILE = ['"""; raise SystemExit #', "back\\slash'", "{numbers} é 😀", "=1+1"];
const quoted = (cell) => `"${String(cell).replaceAll('"', '""')}"`;
const CELLS = Array.from({ length: 90 }, (_, k) => [
  ["red", HOSTILE[0], "blue"][k % 3],
  Math.round(50_000 + 900 * Math.sin(k)),
  k % 7 < 3 ? "yes" : "no",
  Number((Math.cos(2 * k) / 1000).toFixed(6)),
  HOSTILE[Math.floor(2 + 1.9 * Math.sin(k))],
  Number((300 + 20 * Math.sin(k) + (k % 3)).toFixed(2)),
]);
const HEADER = [HOSTILE[1], HOSTILE[2], "flag", "tiny", HOSTILE[0], "price"];

function table(name, plan) {
  const reader = new TableReader([HEADER, ...CELLS].map((row) => row.map(quoted).join(",")).join("\n"));
  const lab = new Lab();
  lab.use_table(reader.examples(plan, HOSTILE[0]), reader.settings(plan), "Table");
  return { name, lab, rows: CELLS.map((row) => plan.features.map((column) => row[column])) };
}

const hidden = (activation) => [
  { size: 6, activation },
  { size: 5, activation },
];
const cases = [
  ...values(known.activations)
    .filter((activation) => activation !== "softmax")
    .map((activation) => generated(activation, { hidden: hidden(activation) })),
  ...Object.entries(known.output_activations).flatMap(([loss, activations]) =>
    activations.flatMap((activation) =>
      [2, 3].map((classes) =>
        generated(`${loss}, ${activation}, ${classes} classes`, {
          loss,
          output: { activation },
          data: { classes },
        }),
      ),
    ),
  ),
  ...values(known.optimizers).map((kind) => generated(kind, { optimizer: { kind }, l2: 0.01, decay: 0.05 })),
  ...values(known.bias_rules).map((bias) => generated(`${bias} biases`, { bias })),
  ...values(known.features).map((feature) => generated(`only ${feature}`, { features: [feature] })),
  generated("every feature", { features: values(known.features).reverse(), data: { kind: "xor" } }),
  generated("no hidden layer", { hidden: [] }),
  generated("neurons off", { hidden: [{ size: 6, activation: "sigmoid", off: [0, 4] }], l2: 0.01 }),
  generated("a frozen layer", { hidden: [{ size: 6, frozen: true }, { size: 4 }] }),
  generated("L1", { l1: 0.02, optimizer: { kind: "sgd" }, learning_rate: 1 }),
  generated("mini-batches in order", { batch_size: 64, shuffle: false }),
  generated("dropout and shuffling", { dropout: 0.3, batch_size: 50 }, { isRandom: true }),
  generated("a curve", { data: { kind: "sine" } }),
  generated("a surface", { data: { kind: "hills" }, output: { activation: "tanh" } }),
  table("a table of classes", { target: 4, task: "class", features: [0, 1, 2, 3] }),
  table("a table with a number to predict", { target: 5, task: "number", features: [1, 0, 3] }),
  table("a table of numbers", { target: 2, task: "class", features: [1, 3] }),
  table("a table of text", { target: 5, task: "number", features: [0, 2] }),
];

function predictions({ lab, rows }) {
  const { sources } = lab.setup().schema;
  const encode = (value, at) =>
    typeof value === "string" ? sources[at].categories.map((name) => Number(name === value)) : value;
  return rows.map((row) => [...lab.predict(new Float32Array(row.flatMap(encode)))]);
}

for (const [index, each] of cases.entries()) {
  trainTo(each.lab, EPOCHS_BEFORE);
  each.path = join(folder, `case${index}`);
  writeFileSync(`${each.path}.py`, export_numpy(each.lab.save()));
  writeFileSync(`${each.path}.onnx`, export_onnx(each.lab.save()));
  each.before = predictions(each);
  each.score = each.lab.scores().metrics.test;
  trainTo(each.lab, EPOCHS_BEFORE + EPOCHS_AFTER);
  each.after = predictions(each);
}
const results = JSON.parse(
  execFileSync(
    python,
    ["-W", "error::RuntimeWarning", fileURLToPath(new URL("run_exports.py", import.meta.url))],
    {
      input: JSON.stringify(cases.map(({ path, rows }) => ({ path, rows, epochs: EPOCHS_AFTER }))),
      maxBuffer: 1e8,
    },
  ),
);

/** The largest difference, as a share of 1 + |value|. */
function gap(actual, expected) {
  const [got, wanted] = [actual.flat(), expected.flat()];
  assert.equal(got.length, wanted.length);
  return Math.max(...wanted.map((value, at) => Math.abs(got[at] - value) / (1 + Math.abs(value))));
}

function assertClose(what, actual, expected) {
  assert.ok(gap(actual, expected) <= 1e-4, `${what} is off by ${gap(actual, expected)}`);
}

for (const [index, { name, lab, before, after, score, isRandom }] of cases.entries()) {
  test(`NumPy and ONNX Runtime agree with the engine: ${name}`, () => {
    const { numpy, onnx, trained, scores, names, metadata } = results[index];
    assertClose("NumPy", numpy, before);
    assertClose("ONNX Runtime", onnx, before);
    assertClose("The script's score", scores, [score.loss, score.accuracy ?? score.r2]);
    assert.ok(gap(trained, before) > 2e-4, "further training changes the predictions");
    if (!isRandom) assertClose("Further training", trained, after);

    const { sources, target } = lab.setup().schema;
    const named = (isText) => sources.filter((s) => s.categories.length > 0 === isText).map((s) => s.name);
    assert.deepEqual(names, [sources.map((source) => source.name), target.name, target.classes]);
    assert.deepEqual(metadata, {
      inputs: named(false),
      text: named(true),
      target: target.name,
      classes: target.classes,
    });
  });
}

test("run as a program, the script trains 500 steps to the engine's loss", () => {
  const { path, lab } = cases.find(({ name }) => name === "adam");
  const output = execFileSync(python, [`${path}.py`], { encoding: "utf8" });
  trainTo(lab, EPOCHS_BEFORE + 500);
  const [, loss] = output.match(/step +515 +train +loss (\S+)/);
  assertClose("The loss", [Number(loss)], [lab.scores().metrics.train.loss]);
});

test("the manual's Python examples run", () => {
  const reader = new TableReader("length,color,ripe\n1.5,red,yes\n2,green,no\n4,red,yes\n3,green,no\n");
  const fruit = Trainer.with_table({}, reader.examples(reader.guess()));
  writeFileSync(join(folder, "fruit_csv_step_500.py"), export_numpy(fruit.save()));
  writeFileSync(join(folder, "spiral-step-500.onnx"), export_onnx(new Trainer().save()));
  const manual = readFileSync(new URL("../../docs/exports.md", import.meta.url), "utf8");
  const examples = [...manual.matchAll(/^```python\n(.*?)^```/gms)];
  assert.ok(examples.length > 0);
  for (const [, input] of examples) execFileSync(python, ["-"], { input, cwd: folder });
});

test("a damaged file is refused", () => {
  assert.throws(() => export_onnx(cases[0].lab.save().slice(0, 100)), /damaged or cut short/);
});

test("the history of a rewound run ends at the step on show", () => {
  const lab = new Lab({});
  lab.advance(50, 1e9, Infinity);
  lab.rewind(10);
  const rows = new TextDecoder().decode(export_history(lab.save())).trim().split(/\r?\n/);
  assert.deepEqual(
    rows.slice(-2).map((row) => row.split(",")[0]),
    ["9", "10"],
  );
});
