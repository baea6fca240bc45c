// What building needs: npm packages, Rust and its WebAssembly target.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { announce, fail, npm, outputOf, root, run } from "./run.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";

/** @param {string} path */
const read = (path) => readFileSync(join(root, path), "utf8");

/**
 * @param {string} version
 * @param {string} oldest
 */
const isOlder = (version, oldest) => version.localeCompare(oldest, "en", { numeric: true }) < 0;

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockFile) {
  return existsSync(join(root, lockFile)) ? JSON.parse(read(lockFile)).packages : {};
}

/** Installs the locked packages of a folder, unless they are there already. */
export function ensurePackages(folder = ".") {
  const oldestNode = JSON.parse(read("package.json")).engines.node.replace(">=", "");
  if (isOlder(process.versions.node, oldestNode)) {
    fail(`Install Node ${oldestNode} or later from https://nodejs.org (this is ${process.versions.node}).`);
  }

  const installed = packagesIn(join(folder, "node_modules/.package-lock.json"));
  const complete = Object.entries(packagesIn(join(folder, "package-lock.json"))).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
  if (complete) return;
  announce("Installing npm packages");
  npm(["ci", "--include=dev", "--ignore-scripts"], { cwd: join(root, folder) });
}

/** Makes sure that Rust can compile to WebAssembly, and returns its version. */
export function ensureRust() {
  const version = outputOf("rustc", ["--version"])?.split(" ")[1];
  if (!version) fail("Install Rust from https://rustup.rs, then run this again.");
  const oldest = read("Cargo.toml").match(/^rust-version = "(.+)"/m)?.[1] ?? "";
  if (isOlder(version, oldest)) fail(`Install Rust ${oldest} or later: rustup update (this is ${version}).`);

  if (!existsSync(outputOf("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]) ?? "")) {
    rustup("target", WASM_TARGET);
  }
  return version;
}

export function ensureRustLinters() {
  if (!outputOf("cargo", ["fmt", "--version"])) rustup("component", "rustfmt");
  if (!outputOf("cargo", ["clippy", "--version"])) rustup("component", "clippy");
}

/**
 * @param {"target" | "component"} kind
 * @param {string} name
 */
function rustup(kind, name) {
  if (!outputOf("rustup", ["--version"])) {
    fail(`Install Rust's ${name} ${kind} the way you installed Rust, or use https://rustup.rs.`);
  }
  announce(`Installing Rust's ${name} ${kind}`);
  run("rustup", [kind, "add", name]);
}
