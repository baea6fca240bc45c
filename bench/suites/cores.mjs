// One core against two: the default sweep on the real page, and the steps and pictures of large networks.
// Except where the browser is pinned, "one core" is one worker, and the page still draws on another.

import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import which from "which";
import { init, Trainer } from "../../js/node.js";
import { serve } from "../../js/server.js";
import { root } from "../../scripts/lib/run.mjs";
import { Lab } from "../../tests/e2e/support/lab-page.mjs";
import { figure, ratio, table } from "../lib/markdown.mjs";
import { describe, settingsOf, WORKLOADS } from "../lib/workloads.mjs";

/** A frame that takes this long has missed its turn at 60 a second. */
const LATE_FRAME_MS = 25;
const large = settingsOf(WORKLOADS.large);

/** A page that takes the machine to have `cores` cores, and decides the rest by itself. */
async function visit(browser, url, cores, work) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, reducedMotion: "reduce" });
  await page.addInitScript(
    (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
    cores,
  );
  await page.goto(url);
  try {
    return await work(page);
  } finally {
    await page.close();
  }
}

/** Does `work` with every process of the browser confined to the first `cores` cores. */
async function pinned(browser, cores, work) {
  const devtools = await browser.newBrowserCDPSession();
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  const pin = (count) => {
    for (const { id } of processInfo) spawnSync("taskset", ["-acp", `0-${count - 1}`, String(id)]);
  };
  pin(cores);
  return work().finally(() => pin(availableParallelism()));
}

/**
 * From the click, a second after opening the tab, to the last cell. Asking for every frame takes time
 * from the workers, so frames are counted in a run of their own.
 */
async function sweep(page, countsFrames = false) {
  const lab = new Lab(page);
  await lab.tab("Sweep");
  await page.getByText("96 networks").waitFor();
  await page.waitForTimeout(1000);
  return lab.button("Run sweep").evaluate(async (run, countsFrames) => {
    const [outcome, times] = [document.querySelector(".sweep-outcome"), [performance.now()]];
    const count = () => requestAnimationFrame(() => count(times.push(performance.now())));
    if (countsFrames) count();
    run.click();
    await new Promise((resolve) => {
      const look = () => outcome.textContent.startsWith("Finished") && resolve();
      new MutationObserver(look).observe(outcome, { childList: true, characterData: true, subtree: true });
    });
    return { ms: performance.now() - times[0], frames: times.slice(1).map((time, k) => time - times[k]) };
  }, countsFrames);
}

async function open(page, trainer) {
  const lab = new Lab(page);
  await lab.button("Open").click();
  const buffer = Buffer.from(trainer.save());
  const file = { name: "large.safetensors", mimeType: "application/octet-stream", buffer };
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    lab.button("Choose a file…").click(),
  ]);
  await chooser.setFiles(file);
  await page.getByText("Opened large").first().waitFor();
  return lab;
}

/** From a click on Zoom out to the last part of the new picture. */
async function pictureOnPage(page, trainer) {
  const lab = await open(page, trainer);
  await lab.settled();
  // By then the opened run has been stored.
  await page.waitForTimeout(2000);
  const times = await lab.button("Zoom out").evaluateHandle((zoom) => {
    const [context, times] = [document.querySelector("canvas.shading").getContext("2d"), [performance.now()]];
    context.putImageData = (...args) => {
      times.push(performance.now());
      CanvasRenderingContext2D.prototype.putImageData.apply(context, args);
    };
    zoom.click();
    return times;
  });
  await page.waitForTimeout(3000);
  await lab.settled();
  return times.evaluate((times) => ({ ms: times.at(-1) - times[0] }));
}

/** Milliseconds a step at Max, with the picture, the curves and the Network tab all live. */
async function stepOnPage(page, measuredMs) {
  const lab = await open(page, new Trainer(large));
  await lab.slider("Speed").press("End");
  await lab.button("Play").click();
  return lab.readout("Steps done").evaluate(async (readout, ms) => {
    const after = async (wait) => {
      await new Promise((resolve) => setTimeout(resolve, wait));
      return [performance.now(), Number(readout.textContent.replace(/\D/g, ""))];
    };
    const [[start, first], [end, last]] = [await after(ms / 3), await after(ms)];
    return { ms: (end - start) / (last - first) };
  }, measuredMs);
}

/** `Trainer.step` against `Cores.step`, which decides by itself whether to split. */
function stepInPackage(page, timing) {
  return page.evaluate(
    async ([settings, timing]) => {
      const [{ init, Trainer, Cores }, { race }] = await Promise.all([
        import("/js/index.js"),
        import("/bench/browser/timing.js"),
      ]);
      await init();
      const [alone, split, cores] = [new Trainer(settings), new Trainer(settings), new Cores()];
      await cores.step(split, 100);
      alone.step(100);
      return race({ 1: { run: (n) => alone.step(n) }, 2: { run: (n) => cores.step(split, n) } }, timing);
    },
    [large, timing],
  );
}

export default async function cores(session) {
  await init();
  const [{ browser, quick, timing }, site] = [session, await session.site()];
  const bestOnEach = async (work) => {
    const best = {};
    for (let round = 0; round < Math.min(timing.rounds, 3); round++) {
      for (const count of [1, 2]) {
        const result = await visit(browser, site.url, count, (page) => work(page, count));
        if (!best[count] || result.ms < best[count].ms) best[count] = result;
      }
    }
    return best;
  };
  const swept = await bestOnEach((page) => sweep(page));
  const canPin = which.sync("taskset", { nothrow: true });
  const confined = canPin && (await bestOnEach((page, count) => pinned(browser, count, () => sweep(page))));
  const { ms, frames } = await visit(browser, site.url, 2, (page) => sweep(page, true));
  const onPage = await bestOnEach((page) => stepOnPage(page, quick ? 1000 : 4000));
  const row = (name, one, two) => [name, figure(one), figure(two), ratio(one / two)];
  const pictures = [];
  for (const activation of ["relu", "gelu"]) {
    const trainer = new Trainer({ hidden: Array(8).fill({ size: 512, activation }), learning_rate: 0.001 });
    trainer.step(8);
    const best = await bestOnEach((page) => pictureOnPage(page, trainer));
    pictures.push(row(`The page's finished picture of 8 × 512, ${activation}`, best[1].ms, best[2].ms));
  }
  const project = await serve({ folder: root });
  const blank = `${project.url}tests/e2e/blank.html`;
  const inPackage = await visit(browser, blank, 2, (page) => stepInPackage(page, timing)).finally(
    project.close,
  );

  const late = frames.filter((frame) => frame > LATE_FRAME_MS).length;
  return [
    table(
      ["Milliseconds", "One core", "Two cores", "Speed-up"],
      [
        row("Default sweep, 96 networks × 500 steps", swept[1].ms, swept[2].ms),
        ...(confined
          ? [row("The same, with the whole browser pinned to those cores", confined[1].ms, confined[2].ms)]
          : []),
        row(`A step of ${describe(WORKLOADS.large)}`, inPackage[1], inPackage[2]),
        row("The same on the page, with its pictures and curves", onPage[1].ms, onPage[2].ms),
        ...pictures,
      ],
    ),
    `During the sweep on two cores the page drew ${figure((1000 * frames.length) / ms)} frames a second; ` +
      `${late} of ${frames.length} took over ${LATE_FRAME_MS} ms.`,
  ].join("\n\n");
}
