// Work that outlasts its tab.

import AxeBuilder from "@axe-core/playwright";
import { expect, Lab, test } from "./support/lab.ts";
import {
  expectSteps,
  PLAYGROUND,
  stepTimes,
  storedSteps,
  trainOnTable,
  untilStored,
} from "./support/sharing.ts";
import { editSummaries, storedRecords, storeSample } from "./support/storage.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const CONTINUE = "Continue your last experiment";
const entries = (lab: Lab) =>
  lab.page.getByRole("list", { name: "Recent experiments" }).getByRole("listitem");

async function workAndClose(lab: Lab, steps: number, address = "./") {
  const tab = new Lab(await lab.page.context().newPage());
  await tab.open(address);
  await stepTimes(tab, steps);
  await tab.settled();
  await untilStored(tab, await tab.number("Steps done"));
  await tab.page.close();
}

test("work and its pinned run are found after the browser restarts", async ({
  playwright,
  baseURL,
  launchOptions,
  viewport,
}, info) => {
  const launch = () =>
    playwright.chromium.launchPersistentContext(info.outputPath("profile"), {
      ...launchOptions,
      baseURL,
      viewport,
    });
  const before = await launch();
  const first = new Lab(before.pages()[0]);
  await first.open();
  await first.type("Hidden size", 7);
  await first.tab("Sweep");
  await first.page.getByRole("radio", { name: "Compare" }).check();
  await first.button("Pin this run").click();
  await stepTimes(first, 3);
  await untilStored(first, 3);
  await before.close();

  const after = await launch();
  const lab = new Lab(after.pages()[0]);
  await lab.open();
  await expectSteps(lab, 0);
  await expect(lab.page.locator(".earlier-work")).toContainText("step 3");
  await lab.button("Open").click();
  await expect(entries(lab)).toHaveText([/spiral.*Step 3/i]);
  await expect(entries(lab).locator("canvas")).toHaveAttribute("width", "96");
  expect((await new AxeBuilder({ page: lab.page }).include("dialog").analyze()).violations).toEqual([]);
  await entries(lab).getByRole("button").first().click();
  await expectSteps(lab, 3);
  await expect(lab.field("Hidden size")).toHaveValue("7");
  await lab.page.getByRole("radio", { name: "Compare" }).check();
  await expect(lab.button("Load run A")).toBeVisible();
  await expect(lab.button(CONTINUE)).toBeHidden();
  await after.close();
});

test("the list has changed work, newest first, and what is deleted is gone", async ({ lab, page }) => {
  for (const steps of [1, 0, 2, 3]) await workAndClose(lab, steps);
  await lab.open();
  await lab.button("Open").click();
  await expect(entries(lab)).toHaveText([/Step 3/, /Step 2/, /Step 1/]);
  await entries(lab)
    .first()
    .getByRole("button", { name: /^Delete/ })
    .click();
  await expect(entries(lab)).toHaveText([/Step 2/, /Step 1/]);
  await entries(lab).last().getByRole("button").first().click();
  await stepTimes(lab, 3);
  await untilStored(lab, 4);
  await lab.button("Open").click();
  await expect(entries(lab), "continuing leaves no older copy in the list").toHaveText([/Step 2/]);
  await lab.button("Delete all").click();
  await lab.button("Yes, delete all of them").click();
  await expect(entries(lab)).toHaveCount(0);
  expect(await storedRecords(page, "experiments")).toHaveLength(1);
});

test("changed work is kept for 180 days, and the oldest goes when there is too much", async ({
  lab,
  page,
}) => {
  const afterCleaning = async (changes: object, steps: number[]) => {
    await editSummaries(page, changes);
    await page.reload();
    await expect.poll(async () => (await storedSteps(page)).sort()).toEqual(steps);
  };
  for (const steps of [1, 0, 2]) await workAndClose(lab, steps);
  await lab.open();
  await expect.poll(() => storedSteps(page)).toHaveLength(4);
  await afterCleaning({ bytes: 300e6 }, [0, 2]);
  await workAndClose(lab, 0);
  await afterCleaning({ at: Date.now() - 179 * DAY_MS, bytes: 1 }, [0, 2]);
  await afterCleaning({ at: Date.now() - 181 * DAY_MS }, [0]);
});

test("a table that other data replaced is in the list after a reload", async ({ lab, page }) => {
  await lab.open();
  await trainOnTable(lab);
  await lab.button("Moons").click();
  await lab.button("Circle").click();
  await stepTimes(lab, 1);
  await lab.settled();
  await untilStored(lab, await lab.number("Steps done"));
  await page.reload();
  await lab.button("Open").click();
  await expect(entries(lab)).toHaveText([/pets/]);
  await entries(lab).getByRole("button").first().click();
  await expect(page.locator(".section-value")).toContainText("pets");
});

test("a link offers the last work on that link only", async ({ lab }) => {
  await workAndClose(lab, 1, `./${PLAYGROUND}`);
  await workAndClose(lab, 2);
  await lab.open(`./${PLAYGROUND}`);
  await lab.button(CONTINUE).click();
  await expectSteps(lab, 25);
  await expect(lab.button("Two-arm spiral")).toHaveAttribute("aria-pressed", "true");
});

test("on plain http, reloading one tab leaves nothing behind and another tab whole", async ({
  lab,
  page,
  context,
  baseURL,
}) => {
  // The test server is a secure context, so it answers under a made-up name that is not.
  const address = "http://school.test/";
  await context.route(`${address}**`, async (route) =>
    route.fulfill({ response: await route.fetch({ url: route.request().url().replace(address, baseURL) }) }),
  );
  await lab.open(address);
  expect(await page.evaluate(() => "locks" in navigator)).toBe(false);
  await stepTimes(lab, 2);
  await untilStored(lab, 2);
  const other = new Lab(await context.newPage());
  await other.open(address);
  for (let steps = 3; steps < 6; steps++) {
    await stepTimes(other, steps === 3 ? 3 : 1);
    await untilStored(other, steps);
    await other.page.reload();
  }
  expect(await storedRecords(page, "summaries")).toHaveLength(2);
  await page.reload();
  await expectSteps(lab, 2);
});

test("two copies of one embed code each keep their own work", async ({ page }) => {
  const body = `<iframe src="./${PLAYGROUND}" width="1300" height="720"></iframe>`.repeat(2);
  await page.route("**/course.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto("./course.html");
  const frames = [0, 1].map((index) => new Lab(page.locator("iframe").nth(index).contentFrame()));
  for (const [index, frame] of frames.entries()) await stepTimes(frame, index + 1);
  await expect.poll(async () => (await storedSteps(page)).sort()).toEqual([25, 50]);
  await page.reload();
  await expectSteps(frames[0], 25);
  await expectSteps(frames[1], 50);
});

test("what a closed tab stored in version 1 is in the list", async ({ lab, page }) => {
  await storeSample(page, 1);
  await page.evaluate(() => sessionStorage.clear());
  await lab.open();
  await lab.button("Open").click();
  await expect(entries(lab)).toHaveCount(2);
  await entries(lab)
    .getByRole("button", { name: /spiral.*Step 12/i })
    .click();
  await expectSteps(lab, 12);
  await expect(page.getByText(/^Finished: 48 networks × 3 steps/)).toBeVisible();
});

test("an experiment on built-in images is listed with a picture, and without a download", async ({
  lab,
  page,
}) => {
  await lab.open();
  await page.getByRole("button", { name: /^More data/ }).click();
  await lab.button("Clothes").click();
  await expect(page.locator(".wall")).toBeVisible();
  await stepTimes(lab, 1);
  await untilStored(lab, 1);
  const other = new Lab(await page.context().newPage());
  const requested: string[] = [];
  other.page.on("request", (request) => requested.push(request.url()));
  await page.close();
  await other.open();
  await other.button("Open").click();
  await expect(entries(other)).toHaveText([/^Clothes/]);
  const hasInk = (canvas) => canvas.getContext("2d").getImageData(14, 14, 1, 1).data[3] > 0;
  await expect.poll(() => entries(other).locator("canvas").evaluate(hasInk)).toBe(true);
  expect(requested.filter((url) => url.includes("/images/"))).toEqual([]);
});
