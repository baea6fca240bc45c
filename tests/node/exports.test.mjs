// Exported models, run by real NumPy and ONNX Runtime, against the engine that the page uses.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  export_history,
  export_keras,
  export_numpy,
  export_onnx,
  export_predictions,
  export_pytorch,
  Lab,
  TableReader,
  Trainer,
} from "../../js/node.js";
import { ensurePython } from "../../scripts/lib/python.mjs";
import { assertClose, cases, EPOCHS_AFTER, gap } from "./export-cases.mjs";

const python = ensurePython();
const folder = mkdtempSync(join(tmpdir(), "spiral-exports-"));
after(() => rmSync(folder, { recursive: true }));

const named = (name) => cases.find((each) => each.name === name);

for (const [index, each] of cases.entries()) {
  each.path = join(folder, `case${index}`);
  writeFileSync(`${each.path}.py`, export_numpy(each.saved));
  writeFileSync(`${each.path}.onnx`, export_onnx(each.saved));
  writeFileSync(`${each.path}-pytorch.ipynb`, export_pytorch(each.saved));
  writeFileSync(`${each.path}-keras.ipynb`, export_keras(each.saved));
}

function run(jobs) {
  const input = JSON.stringify(
    jobs.map(({ path, rows, numbers }) => ({ path, rows, numbers, epochs: EPOCHS_AFTER })),
  );
  const args = ["-W", "error::RuntimeWarning", fileURLToPath(new URL("run_exports.py", import.meta.url))];
  return JSON.parse(execFileSync(python, args, { input, maxBuffer: 1e8 }));
}

const results = run(cases);

for (const [index, each] of cases.entries()) {
  test(`NumPy and ONNX Runtime agree with the engine: ${each.name}`, () => {
    const { numpy, onnx, trained, scores, names, metadata } = results[index];
    assertClose("NumPy", numpy, each.before);
    assertClose("ONNX Runtime", onnx, each.before);
    assertClose("The script's score", scores, each.scores);
    assert.ok(gap(trained, each.before) > 2e-4, "further training changes the predictions");
    if (!each.isRandom) assertClose("Further training", trained, each.after);

    const { columns, textColumns: text, target, classes } = each;
    assert.deepEqual(names, [columns, target, classes]);
    assert.deepEqual(metadata, {
      inputs: columns.filter((name) => !text.includes(name)),
      text,
      target,
      classes,
    });
  });
}

test("new rows may have other spellings and unknown values, and the script takes a code as a number", () => {
  const { path } = named("gaps and spellings");
  const rows = [
    [30, "dark blue", "02134"],
    [30, "\u00a0DARK BLUE.", " 02134 "],
    [30, "dark blue", 2134],
    [30, "", "10001"],
    [30, "N/A", "10001"],
    [30, "green", "10001"],
    [30, "dark", "10001"],
  ];
  const [{ numpy, onnx }] = run([{ path, rows, numbers: rows.map(() => [30]) }]);
  for (const [one, other] of [
    [0, 1],
    [0, 2],
    [3, 4],
    [5, 6],
  ])
    assert.deepEqual(numpy[one], numpy[other]);
  assert.ok(gap(numpy[4], numpy[5]) > 1e-4, "an unknown value is no gap");
  const asText = (_, at) => at !== 2;
  assertClose("ONNX Runtime", onnx.filter(asText), numpy.filter(asText));
});

test("ONNX takes 32-bit numbers, unless the table needs 64", () => {
  const wide = cases.filter((_, index) => results[index].input_type === "tensor(double)");
  assert.deepEqual(wide, [named("units and times")]);
});

test("run as a program, the script trains 500 steps to the engine's loss", () => {
  const { path, saved } = named("adam");
  const output = execFileSync(python, [`${path}.py`], { encoding: "utf8" });
  const trainer = Trainer.load(saved);
  trainer.step(500);
  const [, loss] = output.match(/step +515 +train +loss (\S+)/);
  assertClose("The loss", [Number(loss)], [trainer.metrics().train.loss]);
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

test("every export classifies with the threshold, whatever the outputs are", () => {
  const data = { kind: "moons", noise: 0.4, points: 50 };
  const losses = [
    {},
    { loss: "sigmoid_binary_cross_entropy" },
    ...["linear", "sigmoid", "tanh"].map((activation) => ({
      loss: "half_squared_error",
      output: { activation },
    })),
  ];
  const answers = losses.map((settings, index) => {
    const trainer = new Trainer({ data, ...settings });
    trainer.step(40);
    const saved = trainer.save();
    writeFileSync(join(folder, `cut${index}.py`), export_numpy(saved, 0.2));
    writeFileSync(join(folder, `cut${index}.onnx`), export_onnx(saved, 0.2));
    const rows = new TextDecoder().decode(export_predictions(saved, 0.2)).replaceAll('"', "").split("\n");
    const tested = rows.map((row) => row.split(",")).filter(([set]) => set === "test");
    const named = tested.map((cells) => cells[4]);
    const positives = (threshold) =>
      trainer.report("test", threshold).classes.confusion.reduce((sum, row) => sum + row[1], 0);
    assert.equal(named.filter((name) => name === "Class 2").length, positives(0.2));
    assert.ok(positives(0.2) > positives(0.5));
    return { points: tested.map((cells) => cells.slice(1, 3).map(Number)), named };
  });
  const code = `import importlib, json, sys, onnxruntime
for index, case in enumerate(json.load(sys.stdin)):
    assert importlib.import_module(f"cut{index}").classify(case["points"]) == case["named"], index
    session = onnxruntime.InferenceSession(f"cut{index}.onnx")
    cutoff = float(session.get_modelmeta().custom_metadata_map["cutoff"])
    outputs = session.run(None, {"inputs": case["points"]})[0][:, -1]
    assert [f"Class {1 + (output > cutoff)}" for output in outputs] == case["named"], index`;
  execFileSync(python, ["-c", code], { input: JSON.stringify(answers), cwd: folder });
});

test("a blank drawing can be exported", () => {
  const saved = new Trainer({ data: { kind: "drawn", classes: 2 } }).save();
  for (const write of [export_pytorch, export_keras]) assert.ok(JSON.parse(write(saved)).cells.length > 5);
});

test("a damaged file is refused", () => {
  assert.throws(() => export_onnx(cases[0].saved.slice(0, 100)), /damaged or cut short/);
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
