// npm run table-scores [-- NAME…] [--quick]
//
// Mean test scores over ten seeds, beside scikit-learn's. It fails if a table loses rows, if the page's
// default run is more than 0.03 below the MLP, or if `fit` is more than 0.02 below the better model.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { options } from "../scripts/lib/run.mjs";
import { buildWasm } from "../scripts/lib/wasm.mjs";
import { table } from "./lib/markdown.mjs";
import { builtIn, modelling, prepare, shared, sklearn } from "./lib/tables.mjs";

const SEEDS = [...Array(10).keys()];
const PUBLISHED = ["auto-mpg.data", "ecoli.data", "engel.csv", "seeds_dataset.txt", "winequality-red.csv"];
const LEAST_AVERAGE_PRECISION = 0.7;

const { values, positionals } = options({ quick: { type: "boolean" } }, true);
buildWasm(values);
const { Lab, Trainer } = await import("../js/node.js");

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

function testScores(trainer) {
  const { accuracy, r2 } = trainer.metrics().test;
  return { score: accuracy ?? r2, precision: trainer.report("test").classes?.ranking?.average_precision };
}

function measure({ examples, settings }, seed) {
  const lab = new Lab();
  lab.use_table(examples, { ...settings, seed }, "");
  lab.advance(Infinity, Infinity);
  const trainer = Trainer.load(lab.save());
  const [run, split] = [testScores(trainer), trainer.data()];
  trainer.fit();
  const fit = testScores(trainer);
  for (const it of [lab, trainer]) it.free();
  return { run, fit, split };
}

function rowOf(data) {
  const results = SEEDS.map((seed) => measure(data, seed));
  const peer =
    data.peer ?? sklearn("scores", { is_number: data.isNumber, splits: results.map(({ split }) => split) });
  const means = (measure) => ["run", "fit"].map((way) => mean(results.map((it) => it[way][measure])));
  const [run, fit] = means("score");
  const precisions = peer.mlp_average_precision ? means("precision") : [];
  const misses = [
    data.rows < data.fileRows && "rows",
    run < peer.mlp - 0.03 && "default run",
    fit < Math.max(peer.mlp, peer.linear) - 0.02 && "fit",
    precisions.some((it) => it < LEAST_AVERAGE_PRECISION) && "average precision",
  ].filter(Boolean);
  if (misses.length > 0) process.exitCode = 1;
  const figures = [run, fit, peer.mlp, peer.linear].map((it) => it.toFixed(3));
  return [
    data.name,
    data.rows,
    ...figures,
    precisions.map((it) => it.toFixed(3)).join(", "),
    misses.join(", "),
  ];
}

const published = PUBLISHED.filter((file) => existsSync(join(shared, "tables", file)));
const all = await Promise.all([
  ...(await modelling()),
  ...["penguins", "concrete", "thyroid"].map(builtIn),
  ...Object.entries(sklearn("bundled")).map(([name, text]) => prepare(name, text)),
  ...published.map((file) => prepare(file, readFileSync(join(shared, "tables", file)))),
]);
console.log(
  table(["Table", "Rows", "Default run", "fit()", "MLP", "Linear", "Average precision", "Misses"], []),
);
for (const data of all) {
  if (positionals.length === 0 || positionals.includes(data.name))
    console.log(`| ${rowOf(data).join(" | ")} |`);
}
