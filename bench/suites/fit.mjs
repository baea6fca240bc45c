// `Trainer.fit` in Node, beside scikit-learn's grid search over the same penalties. One thread each.

import { figure, ratio, table } from "../lib/markdown.mjs";
import { builtIn, modelling, sklearn } from "../lib/tables.mjs";

const MOST_ROWS = 1000;

export default async function fit({ timing }) {
  const { Trainer } = await import("../../js/node.js");
  const given = await modelling();
  const builtIns = ["penguins", ...(given.length > 0 ? [] : ["titanic"])];
  const tables = [...given, ...(await Promise.all(builtIns.map(builtIn)))];

  const rowOf = ({ name, rows, isNumber, examples, settings }) => {
    const trainer = Trainer.with_table(settings, examples);
    let [ours, theirs] = [Infinity, { seconds: Infinity }];
    for (let round = 0; round < Math.min(3, timing.rounds); round++) {
      const start = performance.now();
      const { trials } = trainer.fit();
      ours = Math.min(ours, (performance.now() - start) / 1000);
      const search = sklearn("grid_search", {
        is_number: isNumber,
        split: trainer.data(),
        penalties: trials.map(({ l2 }) => l2),
        layers: settings.hidden.map(({ size }) => size),
        learning_rate: settings.learning_rate,
      });
      if (search.seconds < theirs.seconds) theirs = search;
    }
    const { accuracy, r2 } = trainer.metrics().test;
    trainer.free();
    const scores = [theirs.score, accuracy ?? r2].map((it) => it.toFixed(3)).join(", ");
    return [
      `**${name}** ${rows} rows`,
      figure(theirs.seconds),
      figure(ours),
      `**${ratio(theirs.seconds / ours)}**`,
      scores,
    ];
  };
  return table(
    ["Seconds to choose a penalty", "GridSearchCV", "fit()", "Against GridSearchCV", "Their test scores"],
    tables.filter(({ rows }) => rows <= MOST_ROWS).map(rowOf),
  );
}
