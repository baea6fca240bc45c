// Random use of the whole page. ACTIONS=5000 makes the long run, and SOAK_MINUTES=20 the soak.

import { readFileSync } from "node:fs";
import { init, Trainer } from "spiral-lab";
import { expect, test } from "./support/lab.ts";

const ACTIONS = Number(process.env.ACTIONS ?? 400);
const SEED = Number(process.env.SEED ?? 1);
const SOAK_MINUTES = Number(process.env.SOAK_MINUTES ?? 0);

/** Runs in the page. Works `count` random controls, and returns any NaN or infinity that showed. */
async function monkey([seed, count]) {
  let state = seed * 7919;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (list) => list[Math.floor(random() * list.length)];
  const fire = (element, type) => element.dispatchEvent(new Event(type, { bubbles: true }));
  const press = (element, key) => element.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const named = (label) => document.querySelector(`input[type=range][aria-label="${label}"]`);
  const slide = (slider, place) => {
    if (!slider) return;
    slider.value = Number(slider.min) + place * (slider.max - slider.min);
    fire(slider, "input");
  };
  const rest = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const seen = [];

  for (let action = 0; action < count; action++) {
    for (const details of document.querySelectorAll("details")) details.open = true;
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    const controls = [
      ...document.querySelectorAll("main :is(button, input, select, [tabindex='0']), .header-tools button"),
    ];
    const usable = controls.filter((one) => one.checkVisibility() && one.type !== "file");
    const control = random() < 0.2 ? named(pick(["Hidden size", "Learning rate"])) : pick(usable);
    if (action % 25 === 0) {
      slide(named("Speed"), 1);
      [...document.querySelectorAll(".run-controls button")]
        .find((one) => one.textContent === "Play")
        ?.click();
    } else if (control.type === "range") {
      for (let moves = 1 + 4 * random(); moves > 0; moves--) {
        // Mostly small, or the run would spend its time in a few giant steps.
        slide(control, random() < 0.1 ? Math.round(random()) : random() ** 1.5);
        await rest(0);
      }
    } else if (control.type === "text") {
      control.value = pick(["0", "1", "3", "0.5", "-1", "64", "1e9", "", "abc"]);
      fire(control, "input");
      press(control, "Enter");
    } else if (control.tagName === "SELECT") {
      control.selectedIndex = Math.floor(random() * control.length);
      fire(control, "change");
    } else if (control.matches("button, input")) control.click();
    else press(control, pick(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "+", "-"]));
    await rest(random() < 0.3 ? 40 : 0);
    const shown = document
      .querySelector("main")
      .textContent.match(/.{0,40}(NaN|Infinity|undefined|stopped unexpectedly).{0,90}/);
    if (shown) seen.push(`action ${action}: ${shown[0]}`);
    if (!named("Speed")) break;
  }
  return seen;
}

test(`after ${ACTIONS} random actions, the controls and the picture agree with the engine`, async ({
  lab,
  page,
}) => {
  test.setTimeout(120_000 + 150 * ACTIONS);
  await init();
  await lab.open();
  expect(await page.evaluate(monkey, [SEED, ACTIONS])).toEqual([]);

  await page.keyboard.press("Escape");
  await lab.tab("Network");
  await page.locator("h1").click();
  await lab.slider("Timeline").press("Home");
  await lab.slider("Timeline").press("End");
  if (await lab.button("Pause").isVisible()) await lab.button("Pause").click();
  await expect(page.locator(".scores")).not.toContainText("≈", { timeout: 90_000 });
  await lab.settled();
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
  await lab.button("Play").click();
  const readings = [];
  for (const end = Date.now() + 60_000 * SOAK_MINUTES; readings.length < 9 || Date.now() < end; ) {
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
      if (await lab.button("Play").isVisible())
        await lab
          .button("Play")
          .click({ timeout: 2000 })
          .catch(() => {});
      await expect.poll(() => lab.number("Steps done")).toBeGreaterThan(2);
    }
    await lab.button("Run sweep").click();
    await page.waitForTimeout(SOAK_MINUTES ? 4000 : 400);
    await page
      .getByRole("button", { name: /^Stop/ })
      .click({ timeout: 500 })
      .catch(() => {});
    readings.push(Math.round(await megabytes(browser, page)));
  }
  console.log(`Megabytes after each round: ${readings.join(" ")}`);
  // Undo and the timeline take the first rounds to fill their budgets.
  const third = Math.floor(readings.length / 3);
  const growth = SOAK_MINUTES >= 20 ? 1.05 : 1.2;
  const median = (some) => some.toSorted((a, b) => a - b)[some.length >> 1];
  expect(median(readings.slice(-third))).toBeLessThan(growth * median(readings.slice(third, -third)));
});
