// Real tables, and scikit-learn to set beside them.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ensurePython } from "../../scripts/lib/python.mjs";
import { root } from "../../scripts/lib/run.mjs";

export const shared = join(root, "../shared");

/** Runs a job of sklearn_peer.py on one thread. */
export function sklearn(job, input = {}) {
  const threads = ["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"];
  const output = execFileSync(ensurePython(), ["bench/sklearn_peer.py", job], {
    cwd: root,
    env: { ...process.env, ...Object.fromEntries(threads.map((name) => [name, "1"])) },
    input: JSON.stringify(input),
    maxBuffer: 1 << 26,
  });
  return JSON.parse(output);
}

/** A table as the page starts it: with the guessed plan, for `target` if that is given. */
export async function prepare(name, content, target) {
  const { init, TableReader } = await import("../../js/node.js");
  await init();
  const reader = new TableReader(content);
  const plan = reader.guess(target);
  const { rows, classes } = reader.check(plan);
  const [examples, settings] = [reader.examples(plan), reader.settings(plan)];
  return { name, rows, fileRows: reader.summary().rows, isNumber: classes.length === 0, examples, settings };
}

export const builtIn = (name) => prepare(name, readFileSync(join(root, `www/tables/${name}.csv`)));

/** The tables of ../shared/modelling, each with what scikit-learn scores on it. None if they are not there. */
export function modelling() {
  const folder = join(shared, "modelling");
  if (!existsSync(folder)) return [];
  const { files } = JSON.parse(readFileSync(join(folder, "scores.json"), "utf8"));
  const load = async ({ file, target, ...peer }) => ({
    ...(await prepare(file, readFileSync(join(folder, file)), target)),
    peer,
  });
  return Promise.all(files.map(load));
}
