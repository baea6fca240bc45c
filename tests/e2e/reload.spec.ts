// What a reload, or the death of the training worker, must not lose.

import { expect, Lab, test } from "./support/lab.ts";
import { isAsIfAlone, savedTrainer, workersNamed } from "./support/saved.ts";
import { expectSteps, PLAYGROUND, stepTimes, untilStored } from "./support/sharing.ts";
import { storedRecords, storeSample } from "./support/storage.ts";
import { cells, expectTrueScores, finished, startSweep } from "./support/sweeps.ts";

/** How many stored cells have made at least `steps` steps. A slow job is also stored while it runs. */
async function storedCells(lab: Lab, steps: number) {
  const records = (await storedRecords(lab.page, "tabs")).filter(([key]) => key.includes("cells"));
  const states = records.map(([, { state }]) => Buffer.from(state.base64, "base64"));
  return states.filter((state) => state.readBigUInt64LE(8) >= steps).length;
}

const showCompare = (lab: Lab) => lab.page.getByRole("radio", { name: "Compare" }).check();
const comparedTable = (lab: Lab) => lab.page.getByRole("table", { name: "Differing settings and scores" });

test("a change made while training is stored at once, and outlives the worker", async ({ lab, page }) => {
  const storedFile = async () => atob((await storedRecords(page, "experiments"))[0]?.[1].saved.base64 ?? "");
  // The page's clock moves only when told to, so the machine's speed plays no part.
  const tickUntil = (isDone: () => Promise<boolean>) =>
    expect.poll(() => page.clock.runFor(17).then(isDone), { intervals: [20] }).toBe(true);
  await page.clock.install();
  await lab.open();
  await lab.slider("Speed").press("Home");
  await lab.button("Play").click();
  await page.clock.pauseAt(Date.now() + 60_000);
  const first = await storedFile();
  await tickUntil(async () => (await storedFile()) !== first);

  await lab.type("Learning rate", 0.037);
  await tickUntil(() => lab.button("Undo").isEnabled());
  // Training alone is stored once a second.
  await page.clock.runFor(300);
  await expect.poll(async () => (await storedFile()).includes("0.037")).toBe(true);

  await page.clock.resume();
  await workersNamed(lab, "lab")[0].evaluate(() => void setTimeout(close));
  await lab.button("Reload").click();
  await expect(lab.field("Learning rate")).toHaveValue("0.037");
});

test("a finished sweep comes back after a reload, and in a duplicated tab", async ({ lab, page }) => {
  await lab.open();
  await startSweep(lab, 20);
  await finished(lab);
  await expect.poll(() => storedCells(lab, 20)).toBe(96);
  await page.reload();
  await finished(lab);
  await expect(lab.field("Steps per network")).toHaveValue("20");
  await expectTrueScores(lab, 20);

  const [popup] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => void open(location.href)),
  ]);
  const duplicate = new Lab(popup);
  await finished(duplicate);
  await duplicate.choose("Rows", "Optimizer");
  await startSweep(duplicate, 5);
  await expect.poll(() => storedCells(lab, 5)).toBe(96 + 72);
});

test("a sweep that a reload cut short can go on, bit for bit", async ({ lab, page }) => {
  await lab.open();
  await startSweep(lab, 1_000_000);
  await expect.poll(() => storedCells(lab, 1), { timeout: 40_000 }).toBeGreaterThan(0);
  await page.reload();
  await expect(page.getByText(/^Stopped at/)).toBeVisible();
  const begun = page.getByRole("button", { name: /: test accuracy/ }).first();
  await begun.click();
  await expect.poll(() => lab.number("Steps done")).toBeGreaterThan(0);
  expect(isAsIfAlone(await savedTrainer(lab))).toBe(true);
  await lab.button("Continue").click();
  await expect(page.getByRole("progressbar", { name: "Sweep progress" })).toBeVisible();
});

test("pins and their repeats come back after a reload, and unpinned runs do not", async ({ lab, page }) => {
  await lab.open();
  await lab.tab("Sweep");
  await showCompare(lab);
  await lab.trainTo(20);
  for (const rate of [0.02, 0.03, 0.04]) {
    await lab.type("Learning rate", rate);
    await lab.button("Pin this run").click();
  }
  await expect(lab.button("Unpin run C")).toBeVisible();
  await lab.button("Unpin run B").click();
  await page
    .getByRole("region", { name: "Run C" })
    .getByRole("button", { name: /^Repeat/ })
    .click();
  await expect(comparedTable(lab)).toContainText("median of 16 seeds");
  const before = await comparedTable(lab).textContent();
  expect(before).toMatch(/^RunACLearning rate, at the end0\.020\.04/);
  await expect.poll(() => storedCells(lab, 20)).toBe(16);
  await page.reload();
  await showCompare(lab);
  await expect(comparedTable(lab)).toHaveText(before);
});

test("Undo leads from a sweep's cells back to the user's own run, even after a reload", async ({
  lab,
  page,
}) => {
  await lab.open();
  await startSweep(lab, 5);
  await finished(lab);
  await lab.button("Moons").click();
  await stepTimes(lab, 2);
  await expectSteps(lab, 2);
  await expect(page.getByText("The data has changed since this sweep.")).toBeVisible();
  await cells(lab).first().click();
  await expect(cells(lab).first()).toHaveAttribute("aria-current", "true");
  await lab.button("Undo").click();
  await expect(cells(lab).first()).not.toHaveAttribute("aria-current");

  for (const index of [1, 2]) {
    await cells(lab).nth(index).click();
    await expect(cells(lab).nth(index)).toHaveAttribute("aria-current", "true");
  }
  await untilStored(lab, 5);
  await page.reload();
  await lab.button("Undo").click();
  await expectSteps(lab, 2);
  await expect(page.locator(".section-value")).toContainText("Moons");
});

test("an opening that was undone is not offered to Undo again after a reload", async ({ lab, page }) => {
  await lab.open();
  await stepTimes(lab, 1);
  await expectSteps(lab, 1);
  await page.goto(`./${PLAYGROUND}`);
  await untilStored(lab, 0);
  await lab.button("Undo").click();
  await lab.button("Moons").click();
  await stepTimes(lab, 3);
  await untilStored(lab, 3);
  await page.reload();
  await expectSteps(lab, 3);
  await expect(lab.button("Undo")).toBeDisabled();
});

test("when there is no room for a pin, the page says so and goes on", async ({ lab, page }) => {
  await lab.open();
  await lab.tab("Sweep");
  await showCompare(lab);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (key?.includes("pin")) throw new DOMException("", "QuotaExceededError");
      return put.call(this, value, key);
    };
  });
  await lab.button("Pin this run").click();
  await expect(page.getByRole("alert")).toContainText("storage is full, so a reload would lose your sweep");
  await expect(lab.button("Load run A")).toBeVisible();
});

test("the sample of released browser storage opens whole", async ({ lab, page }) => {
  await storeSample(page, 1);
  await lab.open();
  await expect(lab.readout("Steps done")).toHaveText("12");
  await expect(lab.field("Hidden size")).toHaveValue("2");
  expect(isAsIfAlone(await savedTrainer(lab))).toBe(true);

  await lab.button("Undo").click();
  await expect(lab.readout("Steps done")).toHaveText("2");

  await expect(page.getByText(/^Finished: 48 networks × 3 steps/)).toBeVisible();
  await cells(lab)
    .and(page.getByLabel(/^Optimizer RMSProp, Seed 5:/))
    .click();
  await expect(lab.readout("Steps done")).toHaveText("3");
  const cell = await savedTrainer(lab);
  expect([cell.settings().optimizer.kind, cell.settings().weights_seed]).toEqual(["rmsprop", 5]);
  expect(isAsIfAlone(cell)).toBe(true);

  await showCompare(lab);
  await expect(comparedTable(lab)).toContainText("Steps2");
  await expect(page.getByText("16 seeds done")).toBeVisible();
});

test("the sample of browser storage 2 opens whole", async ({ lab, page }) => {
  await storeSample(page, 2);
  await lab.open();
  await expectSteps(lab, 12);
  await expect(lab.field("Hidden size")).toHaveValue("2");
  expect(isAsIfAlone(await savedTrainer(lab))).toBe(true);
  await expect(page.getByText(/^Finished: 48 networks × 3 steps/)).toBeVisible();
  await showCompare(lab);
  await expect(comparedTable(lab)).toContainText("Steps2");

  await lab.button("Undo").click();
  await expectSteps(lab, 4);
  await expect(page.locator(".section-value")).toContainText("pets");
  await lab.button("Table").click();
  await page.getByRole("button", { name: /^Change target or columns/ }).click();
  // Only the table's file has the column that the network does not use.
  await expect(
    page.getByRole("dialog").getByText("id", { exact: true }).filter({ visible: true }),
  ).not.toHaveCount(0);
});
