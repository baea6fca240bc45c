// Packs the built project, installs it somewhere else without Rust, and uses it as its users would.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, expect } from "@playwright/test";
import { build } from "vite";
import { serve } from "../../js/server.js";
import { ensureChromium } from "../../scripts/lib/browsers.mjs";
import { root } from "../../scripts/lib/run.mjs";

const project = mkdtempSync(join(tmpdir(), "spiral lab user "));
const installed = join(project, "node_modules/spiral-lab");
const command = join(project, "node_modules/.bin/spiral-lab");
const IMAGES = join(root, "public/images");
const withoutRust = process.env.PATH.split(delimiter).filter(
  (folder) => !existsSync(join(folder, "cargo")) || existsSync(join(folder, "node")),
);
const inProject = {
  cwd: project,
  encoding: "utf8",
  env: { ...process.env, PATH: withoutRust.join(delimiter) },
};
const write = (name, text) => writeFileSync(join(project, name), text);

const TRAINING = `
import { init, Trainer } from "spiral-lab";
await Promise.all([init(), init()]);
const trainer = new Trainer({ seed: 0 });
await init();
trainer.step(1500);
const { step, train } = trainer.metrics();
console.log(JSON.stringify({ step, accuracy: train.accuracy }));
`;

function assertLearned(printed) {
  const { step, accuracy } = JSON.parse(printed);
  assert.equal(step, 1500);
  assert.ok(accuracy > 0.9, `accuracy ${accuracy}`);
}

async function newPage(t) {
  const browser = await chromium.launch({ executablePath: ensureChromium() });
  t.after(() => browser.close());
  return browser.newPage();
}

before(() => {
  const pack = ["pack", "--ignore-scripts", "--silent", "--pack-destination", project];
  const archive = execFileSync("npm", pack, { cwd: root, encoding: "utf8" }).trim().split("\n").at(-1);
  write("package.json", JSON.stringify({ private: true, type: "module" }));
  write("train.js", TRAINING);
  execFileSync("npm", ["install", "--prefer-offline", "--no-audit", `./${archive}`], inProject);
});

after(() => rmSync(project, { recursive: true }));

test("it trains in Node", () => {
  assertLearned(execFileSync(process.execPath, ["train.js"], inProject));
});

test("it leaves out the image sets", () => {
  assert.ok(existsSync(join(root, "dist/images")) && existsSync(join(installed, "dist/index.html")));
  assert.ok(!existsSync(join(installed, "dist/images")));
});

test("it trains in a browser, through a bundler", async (t) => {
  write("index.html", '<!doctype html><script type="module" src="./train.js"></script>');
  await build({ root: project, configFile: false, logLevel: "error" });
  const { url, close } = await serve({ folder: join(project, "dist") });
  t.after(close);
  const page = await newPage(t);
  const printed = page.waitForEvent("console", (message) => message.type() === "log");
  await page.goto(url);
  assertLearned((await printed).text());
});

test("under Vite 7's development server, init() names a cure that works", async (t) => {
  execFileSync("npm", ["install", "--prefer-offline", "--no-audit", "--ignore-scripts", "vite@7"], inProject);
  const { createServer } = await import(pathToFileURL(join(project, "node_modules/vite/dist/node/index.js")));
  write("index.html", '<!doctype html><script type="module" src="./train.js"></script>');
  const page = await newPage(t);
  const firstEvent = async (config, ...event) => {
    const server = await createServer({ root: project, configFile: false, logLevel: "error", ...config });
    try {
      const { resolvedUrls } = await server.listen();
      return (await Promise.all([page.waitForEvent(...event), page.goto(resolvedUrls.local[0])]))[0];
    } finally {
      await page.goto("about:blank");
      await server.close();
    }
  };
  const { message } = await firstEvent({}, "pageerror");
  assert.ok(message.includes('optimizeDeps: { exclude: ["spiral-lab"] }'), message);
  const cured = { optimizeDeps: { exclude: ["spiral-lab"] } };
  assertLearned((await firstEvent(cured, "console", (printed) => printed.type() === "log")).text());
});

test("its types accept right code and reject wrong code", () => {
  const mistakes = `
// @ts-expect-error
new Trainer({ learning_rate: "fast" });
// @ts-expect-error
trainer.metrics().no_such_field;
`;
  write("typed.ts", TRAINING + mistakes);
  const strictly = ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext", "typed.ts"];
  const { status, stdout } = spawnSync(join(root, "node_modules/.bin/tsc"), strictly, inProject);
  assert.equal(status, 0, stdout);
});

test("the command serves a page that trains, and refuses a port that is in use", async (t) => {
  const server = spawn(command, ["--port", "0", "--images", IMAGES], {
    ...inProject,
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(() => server.kill());
  const [line] = await once(createInterface(server.stdout), "line");
  const [url, port] = line.match(/http:\/\/127\.0\.0\.1:(\d+)\//);

  const page = await newPage(t);
  await page.goto(url);
  await expect(page.getByLabel("Steps done", { exact: true })).toHaveText(/[1-9]/, { timeout: 15_000 });

  const [file] = readdirSync(IMAGES).filter((name) => name.endsWith(".bin"));
  const served = await (await fetch(`${url}images/${file}`)).arrayBuffer();
  assert.ok(Buffer.from(served).equals(readFileSync(join(IMAGES, file))));

  const second = spawnSync(command, ["--port", port], inProject);
  assert.equal(second.status, 1);
  assert.match(second.stderr, new RegExp(`^Port ${port} is in use`));
});

test("the command explains itself, and names a wrong option", () => {
  assert.match(execFileSync(command, ["--help"], inProject), /^Usage: spiral-lab/);
  for (const [args, complaint] of [
    [["--port", "http"], /--port must be a whole number/],
    [["--port", "65536"], /--port must be a whole number/],
    [["--images", "nowhere"], /--images must be a folder/],
    [["--prot", "80"], /--prot/],
  ]) {
    const { status, stderr } = spawnSync(command, args, inProject);
    assert.equal(status, 1);
    assert.match(stderr, complaint);
  }
});

test("no file names a folder of the machine that built it", () => {
  const files = readdirSync(installed, { recursive: true }).filter((file) =>
    /\.(wasm|js|ts|html|css)$/.test(file),
  );
  assert.ok(files.some((file) => file.endsWith(".wasm")));
  for (const file of files) {
    const bytes = readFileSync(join(installed, file));
    for (const folder of [root, homedir()])
      assert.ok(!bytes.includes(`${folder}/`), `${file} names ${folder}`);
  }
});
