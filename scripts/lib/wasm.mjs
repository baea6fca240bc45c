// Compiles the crate to pkg/full (everything) and pkg/lean (no tables or exports: the page's first load),
// and the workbook reader to pkg/workbook.

import { cpSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { ensurePackages, ensureRust, WASM_TARGET } from "./prerequisites.mjs";
import { announce, fail, outputOf, root, run, tool } from "./run.mjs";
import { isFresh, unlessFresh } from "./stamp.mjs";
import { cutInTwo } from "./two-parts.mjs";

const INPUTS = [
  "scripts/lib/two-parts.mjs",
  "www/engine/worker/later-methods.json",
  "src",
  "www/tables/credits.json",
  "tools",
  ".cargo",
  "Cargo.toml",
  "Cargo.lock",
  "scripts/lib/wasm.mjs",
];

// Less copying and unrolling of code that is not hot: a fifth less to download, at the same speed.
// (opt-level "s" saves a little more, but stops unrolling the kernel and trains far slower.)
const SMALLER = [
  "-inline-threshold=30",
  "-unroll-runtime=false",
  "-unroll-allow-partial=false",
  "-vectorize-loops=false",
].map((flag) => `-Cllvm-args=${flag}`);

const WORKBOOK_INPUTS = ["workbook", "tools", ".cargo", "Cargo.toml", "Cargo.lock", "scripts/lib/wasm.mjs"];
// Unoptimized, a crate with many dependencies compiles minutes sooner and runs only seconds longer.
const TOOL_PROFILE = ["--config", 'profile.tool.inherits="dev"', "--config", "profile.tool.opt-level=0"];

/** @param {{ quick?: boolean }} [options] `quick` compiles once, for both folders, and optimizes less */
export function buildWasm({ quick = false } = {}) {
  ensurePackages();
  const rust = ensureRust();
  /** @type {(stamp: string, inputs: string[], work: () => void) => void} */
  const build = (stamp, inputs, work) => {
    // A release build serves wherever a quick one would.
    if (isFresh({ stamp, inputs, settings: { rust, quick: false } })) return;
    unlessFresh({ stamp, inputs, settings: { rust, quick } }, work);
  };
  build("pkg/.stamp", INPUTS, () => {
    if (quick) {
      compile("spiral_lab", "pkg/full", "quick");
      cpSync(join(root, "pkg/full"), join(root, "pkg/lean"), { recursive: true });
    } else {
      compile("spiral_lab", "pkg/full", "release");
      compile("spiral_lab", "pkg/lean", "release", ["--no-default-features"]);
    }
    cutInTwo("pkg/lean", { quick });
  });
  build("pkg/workbook/.stamp", WORKBOOK_INPUTS, () => {
    const options = ["--package", "spiral-workbook", ...TOOL_PROFILE];
    compile("spiral_workbook", "pkg/workbook", quick ? "tool" : "small", options);
  });
}

/**
 * @param {string} crate
 * @param {string} folder
 * @param {"release" | "small" | "quick" | "tool"} profile
 * @param {string[]} options for Cargo
 */
function compile(crate, folder, profile, options = []) {
  announce(`Compiling ${crate} to ${folder}`);
  // RUSTFLAGS is meant for native code, and would replace the SIMD flag of .cargo/config.toml.
  const { RUSTFLAGS, CARGO_ENCODED_RUSTFLAGS, ...env } = process.env;
  // Cargo optimizes at link time only if the library is nothing but a cdylib.
  const library = ["--lib", "--crate-type", "cdylib", "--target", WASM_TARGET, "--profile", profile];
  const flags = [...hideMachinePaths(), ...(profile === "release" ? SMALLER : [])];
  const config = `target.${WASM_TARGET}.rustflags=${JSON.stringify(flags)}`;
  run("cargo", ["rustc", ...library, ...options, "--config", config], { env });

  announce("Writing its JavaScript bindings");
  const wasm = join(targetFolder(), WASM_TARGET, profile, `${crate}.wasm`);
  run("cargo", ["run", "--package", "bindgen", "--profile", "tool", ...TOOL_PROFILE, "--", wasm, folder]);
  if (profile === "release" || profile === "small") optimize(join(folder, `${crate}_bg.wasm`));
}

/** @param {string} wasm */
function optimize(wasm) {
  announce("Shrinking it");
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
