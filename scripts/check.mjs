// npm run check [-- rustfmt clippy biome tsc]

import { ensurePackages, ensureRust, ensureRustLinters, WASM_TARGET } from "./lib/prerequisites.mjs";
import { announce, chosen, options, run, tool } from "./lib/run.mjs";
import { buildWasm } from "./lib/wasm.mjs";

/** @param {string[]} args */
const clippy = (...args) => run("cargo", ["clippy", ...args, "--", "--deny", "warnings"]);

const checks = {
  rustfmt() {
    run("cargo", ["fmt", "--all", "--check"]);
  },
  clippy() {
    clippy("--workspace", "--all-targets");
    clippy("--no-default-features");
    clippy("--target", WASM_TARGET);
    clippy("--target", WASM_TARGET, "--no-default-features");
  },
  biome() {
    tool("biome", ["check", "--error-on-warnings"]);
  },
  tsc() {
    // The engine's types come with its bindings.
    buildWasm({ quick: true });
    for (const project of ["tsconfig.node.json", "tsconfig.worker.json", "tsconfig.json"]) {
      tool("tsc", ["--project", project]);
    }
  },
};

const wanted = chosen(checks, options({}, true).positionals);
ensurePackages();
ensureRust();
ensureRustLinters();
for (const [name, check] of wanted) {
  announce(`Checking with ${name}`);
  check();
}
