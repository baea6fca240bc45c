// The main job, and the same bits, in every browser engine. WebKit runs where its driver is installed.

import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { pathToFileURL } from "node:url";
import { test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { init, Trainer, write_link } from "spiral-lab";
import { serve } from "../../js/server.js";
import { ensureFirefox, ensureWebKit } from "../../scripts/lib/browsers.mjs";
import { expect } from "./support/lab.ts";
import { storedSteps } from "./support/sharing.ts";
import { storedRecords } from "./support/storage.ts";

const RUNS = [
  {},
  {
    seed: 7,
    data: { kind: "hills", noise: 0.1 },
    features: ["x", "y", "xy", "sin_x"],
    hidden: ["gelu", "sine", "softplus", "tanh"].map((activation) => ({ size: 9, activation })),
    ...{ batch_size: 100, dropout: 0.1, l1: 0.0001, decay: 0.01, optimizer: { kind: "adamw" } },
  },
  {
    data: { kind: "images", shift: 1 },
    hidden: [
      { kind: "conv", size: 5, padding: 1, activation: "silu" },
      { kind: "max_pool" },
      { kind: "conv", size: 3, kernel: 2 },
      { kind: "average_pool" },
    ],
    batch_size: 20,
  },
];

/** The saved file after 300 steps. It runs in the browsers too, so it uses nothing from around it. */
function trained(Trainer, settings) {
  const train = {
    pixels: Uint8Array.from({ length: 30 * 128 }, (_, k) => (k * k) % 251),
    labels: Array.from({ length: 30 }, (_, k) => k % 3),
  };
  const isImages = settings.data?.kind === "images";
  const trainer = isImages
    ? Trainer.with_images(settings, { shape: [2, 8, 8], train })
    : new Trainer(settings);
  trainer.step(300);
  return trainer.save();
}

/** Each gives `{ visit(url), run(script), close() }`. A script is the body of an async function. */
const BROWSERS = {
  async Chromium({ page }) {
    return {
      visit: (url) => page.goto(url),
      run: (script) => page.evaluate(`(async () => {${script}})()`),
      close() {},
    };
  },
  async Firefox() {
    const browser = await puppeteer.launch({ browser: "firefox", executablePath: ensureFirefox() });
    return { ...(await BROWSERS.Chromium({ page: await browser.newPage() })), close: () => browser.close() };
  },
  async WebKit() {
    test.skip(!ensureWebKit(), "needs WebKitWebDriver and xvfb-run");
    const port = await freePort();
    const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
      detached: true,
      stdio: "ignore",
    });
    const send = async (path, body, method = "POST") => {
      const response = await fetch(`http://127.0.0.1:${port}${path}`, {
        method,
        body: body && JSON.stringify(body),
      });
      const { value } = await response.json();
      if (!response.ok) throw new Error(value.message);
      return value;
    };
    await expect(() => send("/status", undefined, "GET")).toPass({ intervals: [50] });
    const session = `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
    return {
      visit: (url) => send(`${session}/url`, { url }),
      run: (script) =>
        send(`${session}/execute/sync`, { script: `return (async () => {${script}})()`, args: [] }),
      close: () => send(session, undefined, "DELETE").finally(() => process.kill(-driver.pid)),
    };
  },
};

function freePort() {
  return new Promise((resolve) => {
    const server = createServer().listen(0, "127.0.0.1", () => {
      const { port } = server.address();
      server.close(() => resolve(port));
    });
  });
}

/** Ways to work the page that need nothing but scripts. */
function controlsOf(browser) {
  const text = (selector) => browser.run(`return document.querySelector('${selector}')?.textContent ?? ""`);
  const click = (label) =>
    expect
      .poll(() =>
        browser.run(`
          const control = [...document.querySelectorAll("button, label")].find((one) => one.textContent === "${label}");
          if (!control || control.disabled) return false;
          control.click();
          return true`),
      )
      .toBe(true);
  return { text, click, steps: () => text('[aria-label="Steps done"]') };
}

async function expectLessonToWork(browser, url) {
  const { text, click } = controlsOf(browser);
  await browser.visit(`${url}?lesson#lesson=backpropagation`);
  await click("Above ½");
  const stage = () => browser.run(`return document.querySelector(".worked-step select")?.value ?? null`);
  await expect.poll(stage).not.toBeNull();
  for (let now = await stage(); now !== "loss"; now = await stage()) {
    await click("Next");
    await expect.poll(stage).not.toBe(now);
  }
  await expect.poll(() => text(".lesson .outcome")).toContain("Goal reached");
  await expect.poll(() => text(".worked-stage")).toContain("0.298371");
}

/** Opens an exercise by its link, and then as the offline file that this browser makes of it. */
async function expectExerciseToWork(browser, url, file) {
  const { text, click, steps } = controlsOf(browser);
  const expectExercise = async (done) => {
    await expect.poll(() => text(".instructions > p")).toBe("Guess first.");
    await expect.poll(steps).toBe(String(done));
    expect(await text("main")).not.toContain("Learning rate");
    await click("Step");
    await expect.poll(steps).toBe(String(done + 1));
  };
  const { fragment } = write_link({}, { instructions: "Guess first.", hidden_parts: ["learning_rate"] });
  await browser.visit(`${url}?exercise${fragment}`);
  await expectExercise(0);

  // The drivers cannot fetch a download, so the file is taken from the link that would save it.
  await browser.run(`HTMLAnchorElement.prototype.click = function () { window.made = this.href }`);
  for (const label of ["Share", "For teachers", "Download offline file"]) await click(label);
  await expect.poll(() => browser.run("return window.made ?? null")).toMatch(/^blob:/);
  writeFileSync(file, await browser.run("return (await fetch(made)).text()"));
  await browser.visit(pathToFileURL(file).href);
  await expectExercise(1);
}

async function expectSpiralToBeLearned(browser, url) {
  await browser.visit(url);
  const accuracy = `return parseFloat(document.querySelector('[aria-label="Training accuracy"]')?.textContent) || 0`;
  await expect.poll(() => browser.run(accuracy), { timeout: 60_000 }).toBeGreaterThanOrEqual(90);
  const colors = `
    const canvas = document.querySelector("canvas.shading");
    return new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size`;
  await expect.poll(() => browser.run(colors)).toBeGreaterThan(100);
}

async function expectPinToOutlastReload(browser, url) {
  const { text, click, steps } = controlsOf(browser);
  const table = () => text(".compare-table");
  for (const label of ["Pause", "Sweep", "Compare", "Pin this run"]) await click(label);
  await expect.poll(table).toContain("Training accuracy");
  // The counter may still be a frame behind the pinned run.
  const isPinnedStep = async () => (await table()).includes(`Steps${await steps()}Epochs`);
  await expect.poll(isPinnedStep).toBe(true);
  const before = { steps: await steps(), table: await table() };
  const page = { evaluate: (read, name) => browser.run(`return (${read})("${name}")`) };
  await expect.poll(() => storedSteps(page)).toContain(Number(before.steps.replace(",", "")));
  await expect.poll(async () => (await storedRecords(page, "tabs")).map(([key]) => key[1])).toContain("pin");

  await browser.visit(`${url}?again`);
  await expect.poll(steps).toBe(before.steps);
  for (const label of ["Sweep", "Compare"]) await click(label);
  await expect.poll(table).toBe(before.table);
}

let nodesHashes: string[] | undefined;

async function expectSameBitsAsNode(browser) {
  nodesHashes ??= RUNS.map((settings) =>
    createHash("sha256").update(trained(Trainer, settings)).digest("base64"),
  );
  const engine = await serve({ folder: "." });
  try {
    await browser.visit(`${engine.url}tests/e2e/blank.html`);
    const hashes = await browser.run(`
      const { init, Trainer } = await import("${engine.url}js/index.js");
      await init();
      return Promise.all(${JSON.stringify(RUNS)}.map(async (settings) => {
        const saved = (${trained})(Trainer, settings);
        return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", saved))));
      }))`);
    expect(hashes).toEqual(nodesHashes);
  } finally {
    engine.close();
  }
}

for (const [name, launch] of Object.entries(BROWSERS)) {
  test(`${name} does the main jobs, and gets the same bits as Node`, async ({ page, baseURL }, info) => {
    test.setTimeout(120_000);
    await init();
    const browser = await launch({ page });
    try {
      await test.step("spiral", () => expectSpiralToBeLearned(browser, baseURL));
      await test.step("reload", () => expectPinToOutlastReload(browser, baseURL));
      await test.step("same bits", () => expectSameBitsAsNode(browser));
      // Chromium has tests of its own for the rest.
      if (name === "Chromium") return;
      await test.step("lesson", () => expectLessonToWork(browser, baseURL));
      await test.step("exercise", () =>
        expectExerciseToWork(browser, baseURL, info.outputPath("exercise.html")));
    } finally {
      await browser.close();
    }
  });
}
