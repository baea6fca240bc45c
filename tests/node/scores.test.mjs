// Reports and baselines, against scikit-learn on the same predictions and splits.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { init, TableReader, Trainer } from "../../js/node.js";
import { ensurePython } from "../../scripts/lib/python.mjs";
import { near, root } from "./support.mjs";

await init();

/** Inputs with few values, so that many rows tie. */
function trained(target, changes = {}) {
  const rows = Array.from({ length: 900 }, (_, k) => {
    const [a, b, noise] = [k % 7, (k * 5) % 11, Math.sin(k * k)];
    return `${a + 0.5},${b + 0.5},${target(a / 3 + b / 5 + noise)}`;
  });
  const reader = new TableReader(["a,b,y", ...rows].join("\n"));
  const plan = reader.guess(2);
  const trainer = Trainer.with_table({ ...reader.settings(plan), ...changes }, reader.examples(plan));
  trainer.step(60);
  return trainer;
}

const rareSecond = (value) => (value > 3.3 ? "yes" : "no");
const CASES = [
  ["a rare second class", trained(rareSecond), 0.5, 1],
  ["a low threshold", trained(rareSecond), 0.15, 1],
  ["a rare first class", trained((value) => (value > 3.3 ? "ill" : "well")), 0.7, 0],
  ["one sigmoid output", trained(rareSecond, { loss: "sigmoid_binary_cross_entropy" }), 0.3, 1],
  ["balanced class weights", trained(rareSecond, { class_weights: "balanced" }), 0.5, 1],
  ["three classes", trained((value) => (value > 3 ? "high" : value > 1.5 ? "mid" : "low")), 0.5, null],
  ["a number", trained((value) => (1000 + 50 * value).toFixed(3)), 0.5, null],
];

const given = CASES.map(([, trainer, threshold, positive]) => {
  const { train, test } = trainer.data();
  const outputs = trainer.predict(test.inputs).map((row) => [...row]);
  const classes = trainer.report("test").classes?.each.length ?? 0;
  const class_weight = trainer.settings().class_weights === "balanced" ? "balanced" : null;
  return { train, test, outputs, classes, threshold, positive, class_weight };
});
const judged = JSON.parse(
  execFileSync(ensurePython(), ["tests/node/sklearn_metrics.py"], {
    cwd: root,
    input: JSON.stringify(given),
  }),
);

for (const [index, [name, trainer, threshold, positive]] of CASES.entries()) {
  test(`the scores match scikit-learn's with ${name}`, () => {
    const [{ classes, number }, baselines] = [trainer.report("test", threshold), trainer.baselines()];
    const theirs = judged[index];
    near(baselines.constant.test, theirs.baselines[0], 1e-6, "constant guess");
    near(baselines.linear.test, theirs.baselines[1], number ? 1e-4 : 0.006, "linear model");
    if (number) {
      near([number.mean_absolute_error, number.root_mean_squared_error], theirs.errors, 1e-3);
      near([baselines.constant_error.test, baselines.linear_error.test], theirs.baseline_errors, 0.01);
      near(
        number.pairs.map(([actual]) => actual),
        given[index].test.targets,
        0,
      );
      near(
        number.pairs.map(([, predicted]) => predicted),
        given[index].outputs,
        1e-3,
      );
      return;
    }
    const { confusion, accuracy, each, ranking } = classes;
    assert.deepEqual([classes.positive, confusion], [positive, theirs.confusion]);
    near([accuracy, each.map((it) => it.precision ?? 0), each.map((it) => it.recall)], theirs.scores, 1e-12);
    near(trainer.metrics().test.loss, theirs.loss, 1e-5, "loss");
    if (positive !== null) near([ranking.roc_auc, ranking.average_precision], theirs.ranking, 1e-9);
  });
}

test("fit ends on the model that it reports", () => {
  const trainer = trained(rareSecond);
  const { best, trials, method } = trainer.fit();
  assert.deepEqual([method, best.loss], ["cross_validation", Math.min(...trials.map(({ loss }) => loss))]);
  assert.deepEqual([trainer.settings().l2, trainer.metrics().step], [best.l2, best.step]);
});

test("a bad split or threshold is refused by name", () => {
  const trainer = CASES[0][1];
  assert.throws(() => trainer.report("testing"), /split.*validation/);
  assert.throws(() => trainer.report("test", 50), /threshold.*0\.999/);
});
