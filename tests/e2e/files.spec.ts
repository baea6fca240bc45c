import { readFileSync } from "node:fs";
import { expect, Lab, test } from "./support/lab.ts";
import {
  downloaded,
  expectSteps,
  openFile,
  stepTimes,
  storedSteps,
  trainOnTable,
  untilStored,
} from "./support/sharing.ts";

test("a saved file goes on bit for bit, and Undo brings back what it replaced", async ({
  lab,
  page,
}, info) => {
  const save = async () => {
    await downloaded(lab, "Save", info.outputPath("saved"));
    return readFileSync(info.outputPath("saved"));
  };
  await lab.open();
  await stepTimes(lab, 2);
  await expectSteps(lab, 2);
  const early = await save();
  await stepTimes(lab, 3);
  await expectSteps(lab, 5);
  const late = await save();

  await openFile(lab, "cut.safetensors", early.subarray(0, -10));
  await expect(page.getByRole("alert")).toContainText("damaged");
  await openFile(lab, "renamed.bin", early);
  await expectSteps(lab, 2);
  await lab.button("Undo").click();
  await expectSteps(lab, 5);
  await lab.button("Redo").click();
  await stepTimes(lab, 3);
  await expectSteps(lab, 5);
  expect((await save()).equals(late)).toBe(true);
});

test("each tab keeps its own experiment, and so does a duplicate", async ({ lab, page, context }) => {
  await lab.open();
  await lab.type("Hidden size", 7);
  await stepTimes(lab, 2);
  await untilStored(lab, 2);
  const second = new Lab(await context.newPage());
  await second.open();
  await expectSteps(second, 0);
  // Like a duplicated tab, an opened window starts with a copy of the session storage.
  const [popup] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => void open(location.href)),
  ]);
  const duplicate = new Lab(popup);
  await expectSteps(duplicate, 2);
  await stepTimes(duplicate, 1);
  await untilStored(lab, 3);

  for (const [tab, steps, size] of [
    [lab, 2, "7"],
    [second, 0, "16"],
    [duplicate, 3, "7"],
  ] as const) {
    await tab.page.reload();
    await expectSteps(tab, steps);
    await expect(tab.field("Hidden size")).toHaveValue(size);
  }
});

test("a run is stored while it trains, and an idle tab stores nothing", async ({ lab, page }) => {
  await page.goto("./");
  await expect.poll(async () => (await storedSteps(page))[0]).toBeGreaterThan(20);
  await lab.button("Pause").click();
  await lab.settled();
  await untilStored(lab, await lab.number("Steps done"));
  const countWrites = async () => {
    let count = 0;
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      count++;
      return put.call(this, value, key);
    };
    await new Promise((done) => setTimeout(done, 1200));
    return count;
  };
  // The last write may still be under way. A training run is written every second.
  await expect.poll(() => page.evaluate(countWrites)).toBe(0);
});

test("a network too large for the page to store survives a reload too", async ({ lab, page }) => {
  await lab.open();
  await lab.type("Hidden size", 400);
  await stepTimes(lab, 1);
  await untilStored(lab, 1);
  await page.reload();
  await expectSteps(lab, 1);
  await expect(lab.field("Hidden size")).toHaveValue("400");
});

test("Open takes a table, which survives a reload and stays out of links", async ({ lab, page }) => {
  await lab.open();
  await trainOnTable(lab);
  await stepTimes(lab, 1);
  await lab.settled();
  await untilStored(lab, await lab.number("Steps done"));
  await page.reload();
  await expect(page.locator(".section-value")).toContainText("pets");
  await lab.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("never holds your table");
});

test("a lesson is not stored in place of the user's experiment", async ({ lab, page }) => {
  await lab.open();
  await stepTimes(lab, 2);
  await untilStored(lab, 2);
  await lab.button("Lessons").click();
  await page.locator(".menu:popover-open .menu-item").first().click();
  await expect(page).toHaveURL(/#lesson=/);
  await page.reload();
  await lab.button("Leave the lesson").click();
  await expectSteps(lab, 2);
});

test("when storage is full, the page says so and keeps the last copy", async ({ lab, page }) => {
  await lab.open();
  await stepTimes(lab, 1);
  await untilStored(lab, 1);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await stepTimes(lab, 1);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await expectSteps(lab, 2);
  const question = page.waitForEvent("dialog").then((dialog) => dialog.accept().then(() => dialog.type()));
  await page.reload();
  expect(await question).toBe("beforeunload");
  await expectSteps(lab, 1);
});

test("a failed autosave is tried again, with no further change", async ({ lab, page }) => {
  await page.clock.install();
  await lab.open();
  await untilStored(lab, 0);
  await lab.settled();
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
    addEventListener("room", () => Object.assign(IDBObjectStore.prototype, { put }));
  });
  await stepTimes(lab, 1);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await page.evaluate(() => dispatchEvent(new Event("room")));
  await expect.poll(() => page.clock.fastForward(5000).then(() => storedSteps(page))).toEqual([1]);
});

test("when storage is denied, the page says so and Save still works", async ({ lab, page }, info) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    for (const name of ["sessionStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
  });
  await lab.open();
  await stepTimes(lab, 1);
  await expectSteps(lab, 1);
  await expect(page.getByRole("alert")).toContainText("Use Save");
  expect(await downloaded(lab, "Save", info.outputPath("saved"))).toBe("clean-spiral-step-1.safetensors");
});

test("when the training worker dies, Reload brings the work back", async ({ lab, page }) => {
  await lab.open();
  await stepTimes(lab, 2);
  await untilStored(lab, 2);
  await page.workers()[0].evaluate(() => void setTimeout(close));
  await expect(page.getByRole("alert")).toContainText("stopped unexpectedly");
  await lab.button("Reload").click();
  await expectSteps(lab, 2);
});

test("an error goes away once the user has moved on", async ({ lab, page }) => {
  await page.clock.install();
  await lab.open();
  await openFile(lab, "cut.safetensors", Buffer.from("nothing"));
  await expect(page.getByRole("alert")).toContainText("not a Spiral Lab file");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("alert")).toBeVisible();
  await page.clock.fastForward(60_000);
  await expect(page.getByRole("alert")).toBeVisible();
  await lab.button("Reset").click();
  await expect(page.getByRole("alert")).toBeHidden();
});
