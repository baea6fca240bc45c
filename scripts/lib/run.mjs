// Running other programs. Scripts import this before any package is installed, so it needs only Node.

import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

export const root = resolve(fileURLToPath(new URL("../..", import.meta.url)));

/** @typedef {import("node:child_process").SpawnSyncOptions} Options */

/** @param {string} message */
export function announce(message) {
  console.log(`▸ ${message}`);
}

/**
 * Ends the script with one line and no stack trace.
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Runs a program in the project's folder, and ends the script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 */
export function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options });
  if (status !== 0) fail(`Failed: ${[program, ...args].join(" ")}${error ? ` (${error.message})` : ""}`);
}

/**
 * What a program prints, or undefined if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 */
export function outputOf(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * @param {string[]} args
 * @param {Options} [options]
 */
export function npm(args, options) {
  // On Windows `npm` is a batch file, which only a shell can start; its script works everywhere.
  const script = process.env.npm_execpath;
  if (script) run(process.execPath, [script, ...args], options);
  else run("npm", args, options);
}

/**
 * Runs the command of an installed package.
 * @param {string} command
 * @param {string[]} args
 */
export function tool(command, args) {
  npm(["exec", "--no", "--", command, ...args]);
}

/**
 * The jobs that the command line names, or all of them if it names none.
 * @template Job
 * @param {Record<string, Job>} jobs
 * @param {string[]} names
 * @returns {[string, Job][]}
 */
export function chosen(jobs, names) {
  const unknown = names.find((name) => !Object.hasOwn(jobs, name));
  if (unknown) fail(`There is no "${unknown}". Choose from: ${Object.keys(jobs).join(", ")}.`);
  return Object.entries(jobs).filter(([name]) => names.length === 0 || names.includes(name));
}

/**
 * Reads the command line, and refuses an unknown option in one line.
 * @template {NonNullable<import("node:util").ParseArgsConfig["options"]>} Known
 * @param {Known} known
 */
export function options(known, allowPositionals = false) {
  try {
    return parseArgs({ options: known, allowPositionals });
  } catch (error) {
    return fail(/** @type {Error} */ (error).message);
  }
}
