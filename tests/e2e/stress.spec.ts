// Random use of the whole page. ACTIONS=5000 makes the long run, and SOAK_MINUTES=20 the soak.

import { readFileSync } from "node:fs";
import { init, Trainer } from "spiral-lab";
import { expect, type Lab, test } from "./support/lab.ts";
import { monkey } from "./support/monkey.mjs";
import { stepTimes } from "./support/sharing.ts";

const ACTIONS = Number(process.env.ACTIONS ?? 220);
const SEED = Number(process.env.SEED ?? 1);
const SOAK_MINUTES = Number(process.env.SOAK_MINUTES ?? 0);

/** In the page, since each of these buttons can go away by itself at any moment. */
function pressIfShown(lab: Lab, name: RegExp) {
  const buttons = lab.page.getByRole("button", { name });
  return buttons.evaluateAll((all: HTMLElement[]) => all[0]?.click());
}

async function bringToRest(lab: Lab) {
  const isIdle = async () => {
    for (const name of [/^Stop auto-fit$/, /^Pause$/, /^Leave the lesson$/]) await pressIfShown(lab, name);
    return lab.page.locator("#app[data-idle]:not(:has(.lesson))").count();
  };
  await expect.poll(isIdle, { timeout: 90_000 }).toBe(1);
  await lab.settled();
}

test(`after ${ACTIONS} random actions, the controls and the picture agree with the engine`, async ({
  lab,
  page,
}) => {
  test.setTimeout(120_000 + 150 * ACTIONS);
  await init();
  await lab.open();
  const { faults, reached } = await page.evaluate(monkey, [SEED, ACTIONS]);
  console.log(`Routes followed to their end: ${reached.join(" ")}`);
  expect(faults).toEqual([]);

  await expect(page.locator("#image-progress")).toBeHidden();
  await bringToRest(lab);
  await page.keyboard.press("Escape");
  await lab.tab("Network");
  // A file names built-in images and does not hold them, so it could not be checked here.
  if (await page.locator(".wall").count()) await lab.button("Moons").click();
  await page.locator("h1").click();
  await lab.slider("Timeline").press("Home");
  await lab.slider("Timeline").press("End");
  await bringToRest(lab);
  await expect(page.locator(".scores")).not.toContainText("≈");
  const [download] = await Promise.all([page.waitForEvent("download"), lab.button("Save").click()]);
  const trainer = Trainer.load(readFileSync(await download.path()));
  const [settings, metrics] = [trainer.settings(), trainer.metrics()];

  expect(await lab.number("Steps done")).toBe(metrics.step);
  expect(Math.abs((await lab.number("Training loss")) - metrics.train.loss)).toBeLessThanOrEqual(
    metrics.train.loss < 1e4 ? 0.00051 : 0.0051 * metrics.train.loss,
  );
  await lab.unfold();
  expect(Number(await lab.field("Learning rate").inputValue())).toBeCloseTo(settings.learning_rate, 6);
  await expect(lab.field("Hidden layers")).toHaveValue(String(settings.hidden.length));
  const widest = Math.max(...settings.hidden.map(({ size }) => size));
  await expect(lab.field("Hidden size")).toHaveValue(
    settings.hidden.length ? new RegExp(`(^|–)${widest}$`) : "none",
  );
  await expect(page.getByRole("combobox", { name: "Optimizer", exact: true })).toHaveValue(
    settings.optimizer.kind,
  );

  // A picture drawn afresh must be the one that was already on show.
  const layer = (await page.locator("canvas.curve").count()) ? "curve" : "shading";
  const shown = await lab.picture(layer);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => lab.picture(layer)).not.toBe(shown);
  await page.emulateMedia({ colorScheme: "light" });
  await expect.poll(async () => (await lab.picture(layer)) === shown, { timeout: 60_000 }).toBe(true);
});

/** Megabytes held by the browser's page processes, which include the workers and their wasm memory. */
async function megabytes(browser, page) {
  await page.requestGC();
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const resident = ({ id }) =>
    Number(readFileSync(`/proc/${id}/status`, "utf8").match(/RssAnon:\s*(\d+)/)[1]) / 1000;
  return processInfo.filter(({ type }) => type === "renderer").reduce((sum, one) => sum + resident(one), 0);
}

test("memory levels off over resets, resizes and sweeps", async ({ lab, page, browser }) => {
  test.skip(process.platform !== "linux", "reads memory from /proc");
  test.setTimeout(240_000 + 70_000 * SOAK_MINUTES);
  await lab.open();
  await lab.slider("Speed").press("End");
  const readings = [];
  for (const end = Date.now() + 60_000 * SOAK_MINUTES; readings.length < 9 || Date.now() < end; ) {
    await lab.button("Play").click();
    for (const [size, tab] of [
      [512, "Network"],
      [3, "Worked step"],
      [200, "Inside"],
      [16, "Sweep"],
    ]) {
      await lab.tab(tab);
      await lab.type("Hidden size", size);
      await page.setViewportSize({ width: 1200 + size, height: 768 });
      await lab.button("Reset").click();
      await expect.poll(() => lab.number("Steps done")).toBeGreaterThan(2);
    }
    await lab.button("Run sweep").click();
    await expect(page.getByRole("progressbar", { name: "Sweep progress" })).toBeVisible();
    await page.waitForTimeout(SOAK_MINUTES ? 4000 : 300);
    await pressIfShown(lab, /^Stop/);
    await lab.settled();
    readings.push(Math.round(await megabytes(browser, page)));
  }
  console.log(`Megabytes after each round: ${readings.join(" ")}`);
  // Undo and the timeline take the first rounds to fill their budgets.
  const third = Math.floor(readings.length / 3);
  const growth = SOAK_MINUTES >= 20 ? 1.05 : 1.2;
  const median = (some) => some.toSorted((a, b) => a - b)[some.length >> 1];
  expect(median(readings.slice(-third))).toBeLessThan(growth * median(readings.slice(third, -third)));
});

test("training leaves no parsed media queries behind in the browser", async ({ lab, page, context }) => {
  const session = await context.newCDPSession(page);
  const kept = async () => {
    let text = "";
    session.removeAllListeners("HeapProfiler.addHeapSnapshotChunk");
    session.on("HeapProfiler.addHeapSnapshotChunk", ({ chunk }) => {
      text += chunk;
    });
    await session.send("HeapProfiler.takeHeapSnapshot");
    const { snapshot, nodes, strings } = JSON.parse(text);
    const fields = snapshot.meta.node_fields;
    const names = nodes.filter((_, at) => fields[at % fields.length] === "name");
    return names.filter((name) => strings[name] === "blink::MediaQuerySet").length;
  };
  const grownByFiveSteps = async () => {
    const before = await kept();
    await stepTimes(lab, 5);
    await lab.settled();
    return (await kept()) - before;
  };
  await lab.open();
  // Style sheets that are fetched ahead bring queries too, but only once.
  await expect.poll(grownByFiveSteps).toBeLessThanOrEqual(0);
});
