// Workers that come and go: none may be missed when it dies, or kept in memory once it has ended.

import { expect, test } from "./lab.ts";
import { workersNamed } from "./saved.ts";
import { sharedLink, stepTimes, untilStored } from "./sharing.ts";

test("links are made again after their worker has died unnoticed", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Share").click();
  const link = await sharedLink(lab);
  await page.keyboard.press("Escape");
  await workersNamed(lab, "toolbox")[0].evaluate(() => void setTimeout(close));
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
        if (String(address).includes("storage")) storers.push(new WeakRef(this));
      }
    };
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
