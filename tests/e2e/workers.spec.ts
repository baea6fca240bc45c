// Workers that come and go: none may be missed when it dies, or kept in memory once it has ended.

import { expect, Lab, test } from "./support/lab.ts";
import { newTrainer, openTrainer, workersNamed } from "./support/saved.ts";
import { sharedLink, stepTimes, untilStored } from "./support/sharing.ts";

test("links are made again after their worker has died unnoticed", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Share").click();
  const link = await sharedLink(lab);
  await page.keyboard.press("Escape");
  await workersNamed(lab, "full")[0].evaluate(() => void setTimeout(close));
  const locksOfWorkers = async () => {
    const { held, pending } = await navigator.locks.query();
    return [...held, ...pending].filter(({ name }) => name.includes("worker")).length;
  };
  // Only the training worker's is left, with the page waiting in line for it.
  await expect.poll(() => page.evaluate(locksOfWorkers)).toBe(2);
  await lab.button("Share").click();
  expect(await sharedLink(lab)).toBe(link);
});

test("the workers that stored a large network do not stay in memory", async ({ lab, page }) => {
  await page.addInitScript(() => {
    globalThis.storers = [];
    globalThis.Worker = class extends Worker {
      constructor(address, options) {
        super(address, options);
        if (String(address).includes("write.worker")) storers.push(new WeakRef(this));
      }
    };
  });
  // The second worker is done before it gets its lock, and so ends with a question unanswered.
  let started = 0;
  await page.context().route("**/write.worker*", async (route) => {
    const stall = ++started === 2 ? "navigator.locks.request = () => new Promise(() => {});" : "";
    const response = await route.fetch();
    await route.fulfill({ response, body: stall + (await response.text()) });
  });
  await lab.open();
  await lab.type("Hidden size", 400);
  for (const steps of [1, 2]) {
    await stepTimes(lab, 1);
    await untilStored(lab, steps);
  }
  expect(await page.evaluate(() => storers.length)).toBeGreaterThan(1);
  const alive = async () => {
    await page.requestGC();
    return page.evaluate(() => storers.filter((worker) => worker.deref()).length);
  };
  await expect.poll(alive).toBe(0);
});

for (const [what, answer] of [
  ["no connection", (route) => route.abort()],
  ["a login page in its place", (route) => route.fulfill({ contentType: "text/html", body: "<p>Log in" })],
] as const) {
  test(`when the tools' engine meets ${what}, the page says so and tries again`, async ({ page }) => {
    const lab = new Lab(page);
    await lab.open();
    await page.context().route("**/*.wasm", answer);
    await lab.button("Share").click();
    await expect(page.getByText(/because the engine could not be loaded/).first()).toBeVisible();
    await page.keyboard.press("Escape");
    await page.context().unrouteAll();
    await lab.button("Share").click();
    await sharedLink(lab);
  });
}

test("a Step that takes long can be paused, and does not run on into a fresh run", async ({ lab }) => {
  await lab.open();
  await openTrainer(
    lab,
    await newTrainer({
      data: { points: 16_000 },
      batch_size: 1,
      hidden: [{ size: 512 }, { size: 512 }, { size: 512 }],
    }),
  );
  await lab.choose("Step makes", "One epoch");
  await lab.button("Step").click();
  await lab.button("Pause").click();
  await expect(lab.button("Play")).toBeVisible();
  await lab.settled();
  expect(await lab.epochs()).toBe(0);

  await lab.button("Step").click();
  await expect(lab.button("Pause")).toBeVisible();
  await lab.button("Reset").click();
  await expect(lab.button("Play")).toBeVisible();
  await expect(lab.readout("Steps done")).toHaveText("0");
});
