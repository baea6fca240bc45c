// npm test [-- check rust examples node e2e package] [--quick]

import { existsSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { ensurePackages, ensureRust } from "./lib/prerequisites.mjs";
import { ensurePython } from "./lib/python.mjs";
import { announce, chosen, fail, options, root, run, tool } from "./lib/run.mjs";
import { buildSite } from "./lib/site.mjs";
import { filesIn } from "./lib/stamp.mjs";

const { values, positionals } = options({ quick: { type: "boolean" } }, true);

/**
 * @param {string[]} args
 * @param {import("./lib/run.mjs").Options} [settings]
 */
const node = (args, settings) => run(process.execPath, args, settings);

/** @param {string} folder */
function nodeTests(folder) {
  const files = filesIn(folder).filter((file) => file.endsWith(".test.mjs"));
  if (files.length === 0) fail(`There are no tests in ${folder}.`);
  node(["--test", "--test-reporter=spec", ...files]);
}

const stages = {
  check: () => node(["scripts/check.mjs"]),
  rust() {
    run("cargo", ["test"]);
    // Rust cannot skip a test once it runs, so those that need ../shared are marked as ignored.
    if (existsSync(join(root, "../shared")))
      run("cargo", ["test", "--test", "engine", "--", "--ignored", "::shared_"]);
  },
  examples() {
    /** @type {import("./lib/run.mjs").Options} */
    const errorsOnly = { stdio: ["ignore", "ignore", "inherit"] };
    for (const file of filesIn("examples")) {
      const name = basename(file, extname(file));
      if (name.startsWith("bench") || ![".rs", ".mjs"].includes(extname(file))) continue;
      console.log(file);
      if (file.endsWith(".rs")) run("cargo", ["run", "--quiet", "--example", name], errorsOnly);
      else node([file], errorsOnly);
    }
  },
  node: () => nodeTests("tests/node"),
  e2e: () => tool("playwright", ["test"]),
  package: () => nodeTests("tests/package"),
};

const wanted = chosen(stages, positionals);

// Everything is found or installed first, so that a missing prerequisite shows before the long work.
ensureRust();
ensurePackages();
const { ensureChromium, ensureHeadlessChromium, ensureFirefox, ensureWebKit } = await import(
  "./lib/browsers.mjs"
);
process.env.CHROMIUM_PATH = ensureChromium();
process.env.FIREFOX_PATH = ensureFirefox();
ensureHeadlessChromium();
ensureWebKit();
process.env.SPIRAL_PYTHON = ensurePython();
if (wanted.some(([name]) => name !== "rust")) buildSite(values);

for (const [name, stage] of wanted) {
  announce(`Testing: ${name}`);
  stage();
}
announce("All passed");
