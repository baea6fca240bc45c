// Compiles the crate to pkg/full (everything) and pkg/lean (no tables or exports: the page's first load).

import { cpSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { ensurePackages, ensureRust, WASM_TARGET } from "./prerequisites.mjs";
import { announce, fail, outputOf, root, run, tool } from "./run.mjs";
import { isFresh, unlessFresh } from "./stamp.mjs";

const INPUTS = ["src", "tools", ".cargo", "Cargo.toml", "Cargo.lock", "scripts/lib/wasm.mjs"];

// Less copying and unrolling of code that is not hot: a fifth less to download, at the same speed.
// (opt-level "s" saves a little more, but stops unrolling the kernel and trains far slower.)
const SMALLER = [
  "-inline-threshold=30",
  "-unroll-runtime=false",
  "-unroll-allow-partial=false",
  "-vectorize-loops=false",
].map((flag) => `-Cllvm-args=${flag}`);

/** @param {{ quick?: boolean }} [options] `quick` compiles once, for both folders, and optimizes less */
export function buildWasm({ quick = false } = {}) {
  ensurePackages();
  const rust = ensureRust();
  const release = { stamp: "pkg/.stamp", inputs: INPUTS, settings: { rust, quick: false } };
  // A release build serves wherever a quick one would.
  if (isFresh(release)) return;
  unlessFresh({ ...release, settings: { rust, quick } }, () => {
    if (quick) {
      compile("pkg/full", "quick", []);
      cpSync(join(root, "pkg/full"), join(root, "pkg/lean"), { recursive: true });
    } else {
      compile("pkg/full", "release", []);
      optimize("pkg/full");
      compile("pkg/lean", "release", ["--no-default-features"]);
      optimize("pkg/lean");
    }
  });
}

/**
 * @param {string} folder
 * @param {string} profile
 * @param {string[]} features
 */
function compile(folder, profile, features) {
  announce(`Compiling the engine to ${folder}`);
  // RUSTFLAGS is meant for native code, and would replace the SIMD flag of .cargo/config.toml.
  const { RUSTFLAGS, CARGO_ENCODED_RUSTFLAGS, ...env } = process.env;
  // Cargo optimizes at link time only if the library is nothing but a cdylib.
  const library = ["--lib", "--crate-type", "cdylib", "--target", WASM_TARGET, "--profile", profile];
  const flags = [...hideMachinePaths(), ...(profile === "release" ? SMALLER : [])];
  const config = `target.${WASM_TARGET}.rustflags=${JSON.stringify(flags)}`;
  run("cargo", ["rustc", ...library, ...features, "--config", config], { env });

  announce("Writing its JavaScript bindings");
  const wasm = join(targetFolder(), WASM_TARGET, profile, "spiral_lab.wasm");
  // Unoptimized, the tool compiles minutes sooner and runs only seconds longer.
  const toolProfile = ["--config", 'profile.tool.inherits="dev"', "--config", "profile.tool.opt-level=0"];
  run("cargo", ["run", "--package", "bindgen", "--profile", "tool", ...toolProfile, "--", wasm, folder]);
}

/** @param {string} folder */
function optimize(folder) {
  announce("Shrinking it");
  const wasm = join(folder, "spiral_lab_bg.wasm");
  // Like functions compress better side by side, and not merged into their callers.
  const forGzip = ["--one-caller-inline-max-function-size=40", "--reorder-functions-by-name"];
  tool("wasm-opt", ["-Oz", ...forGzip, wasm, "--output", wasm]);
}

/** Panic messages name source files, which would otherwise publish the builder's home folder. */
function hideMachinePaths() {
  return [
    `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`,
    `--remap-path-prefix=${outputOf("rustc", ["--print", "sysroot"])}=rust`,
  ];
}

/** @returns {string} */
function targetFolder() {
  const metadata = outputOf("cargo", ["metadata", "--no-deps", "--format-version", "1"]);
  return JSON.parse(metadata ?? fail("Cargo cannot read Cargo.toml.")).target_directory;
}
