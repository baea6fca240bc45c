// npm run bench [-- SUITE… | all] [--quick]
//
// A suite is a file in suites/ whose default export takes a `Session` (lib/session.mjs) and returns
// Markdown. `--quick` only shows that the suites run: its build and its timing are too rough to quote.

import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { basename } from "node:path";
import { ensurePackages } from "../scripts/lib/prerequisites.mjs";
import { announce, chosen, options } from "../scripts/lib/run.mjs";
import { buildWasm } from "../scripts/lib/wasm.mjs";

const { values, positionals } = options({ quick: { type: "boolean" } }, true);
const files = readdirSync(new URL("suites", import.meta.url));
const suites = Object.fromEntries(files.map((file) => [basename(file, ".mjs"), `./suites/${file}`]));
const names = positionals.length > 0 ? positionals : ["peers"];
const wanted = chosen(suites, names.includes("all") ? [] : names);

buildWasm(values);
ensurePackages("bench");
const { Session } = await import("./lib/session.mjs");
const session = await Session.start(values);
try {
  console.log(`\nChromium ${session.browser.version()}, ${cpus().length} × ${cpus()[0]?.model}\n`);
  for (const [name, file] of wanted) {
    announce(`Suite ${name}`);
    const { default: suite } = await import(file);
    console.log(`\n${await suite(session)}\n`);
  }
} finally {
  await session.close();
}
