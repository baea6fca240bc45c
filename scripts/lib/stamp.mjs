// Skipping work that is up to date. Contents are compared, since git and copying change file times.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./run.mjs";

/**
 * @param {string} path a file or folder, from the project's root
 * @returns {string[]}
 */
export function filesIn(path) {
  const found = statSync(join(root, path), { throwIfNoEntry: false });
  if (!found) return [];
  if (!found.isDirectory()) return [path];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}

/**
 * The stamp file belongs among the job's outputs, so that deleting them deletes it too.
 * @typedef {{ stamp: string, inputs: string[], settings: unknown }} Job
 */

/** @param {Job} job */
function digestOf({ inputs, settings }) {
  const hash = createHash("sha256").update(JSON.stringify(settings));
  for (const file of inputs.flatMap(filesIn)) hash.update(file).update(readFileSync(join(root, file)));
  return hash.digest("hex");
}

/**
 * Whether the job last succeeded with the inputs and settings that it has now.
 * @param {Job} job
 */
export function isFresh(job) {
  const stamp = join(root, job.stamp);
  return existsSync(stamp) && readFileSync(stamp, "utf8") === digestOf(job);
}

/**
 * @param {Job} job
 * @param {() => void} work
 */
export function unlessFresh(job, work) {
  if (isFresh(job)) return;
  // Taken first, so that a file edited during the work counts as changed.
  const digest = digestOf(job);
  const stamp = join(root, job.stamp);
  rmSync(stamp, { force: true });
  work();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, digest);
}
