// One network on several real workers.

import type { Worker } from "@playwright/test";
import { serve } from "../../js/server.js";
import { expect, test } from "./support/lab.ts";
import { isAsIfAlone, newTrainer, openTrainer, savedTrainer, workersNamed } from "./support/saved.ts";

const withDropout = (batch_size: number) => ({
  data: { points: 430 },
  hidden: [{ size: 37 }, { size: 18, activation: "tanh" }],
  dropout: 0.25,
  batch_size,
});

/** Resolves once `helper` is given its next request. */
const nextRequest = (helper: Worker) =>
  helper.evaluate(() => new Promise((done) => addEventListener("message", () => done(true), { once: true })));

test("1, 2, 3 and 8 workers give the same bits", async ({ page }) => {
  const project = await serve({ folder: "." });
  await page.goto(`${project.url}tests/e2e/blank.html`);
  const outcomes = await page.evaluate(async (allSettings) => {
    const { init, Trainer, Cores } = await import("/js/index.js");
    await init();
    let merged = 0;
    const merge = Trainer.prototype.split_merge;
    Trainer.prototype.split_merge = function (reply) {
      merged++;
      return merge.call(this, reply);
    };
    const outcomes = [];
    for (const workers of [1, 2, 3, 8]) {
      const cores = new Cores({ workers });
      for (const settings of allSettings) {
        const [alone, split] = [new Trainer(settings), new Trainer(settings)];
        alone.step(30);
        merged = 0;
        await cores.step(split, 30);
        outcomes.push({ workers, same: alone.save().join() === split.save().join(), helped: merged > 0 });
      }
      await cores.close();
    }
    return outcomes;
  }, [256, 1000].map(withDropout));
  project.close();
  const expected = [1, 1, 2, 2, 3, 3, 8, 8].map((workers) => ({ workers, same: true, helped: workers > 1 }));
  expect(outcomes).toEqual(expected);
});

test("the page's run loses nothing when a helper dies holding a share", async ({ lab }) => {
  await lab.open("./?workers=3");
  await openTrainer(lab, await newTrainer(withDropout(1000)));
  await lab.button("Play").click();
  await expect.poll(() => workersNamed(lab, "helper").length).toBe(2);
  const [victim, survivor] = workersNamed(lab, "helper");
  await nextRequest(victim);
  await victim.evaluate(() => {
    self.onmessage = () => self.close();
  });
  await expect.poll(() => workersNamed(lab, "helper").includes(victim)).toBe(false);
  const stepsAtDeath = await lab.number("Steps done");
  await nextRequest(survivor);
  await expect.poll(() => lab.number("Steps done")).toBeGreaterThan(stepsAtDeath + 10);
  await lab.button("Pause").click();

  const saved = await savedTrainer(lab);
  expect(isAsIfAlone(saved)).toBe(true);
  await expect.poll(() => lab.number("Steps done")).toBe(saved.metrics().step);
});

test("an edit never mixes with the shares under way", async ({ lab, page }) => {
  await lab.open("./?workers=2");
  await openTrainer(lab, await newTrainer(withDropout(256)));
  await page.getByRole("switch", { name: "Restart on change" }).check();
  await lab.slider("Speed").press("End");
  await lab.button("Play").click();
  await expect.poll(() => workersNamed(lab, "helper").length).toBe(1);
  // Slow replies, so that every edit finds one under way.
  await workersNamed(lab, "helper")[0].evaluate(() => {
    const post = self.postMessage.bind(self);
    self.postMessage = (...args) => void setTimeout(() => post(...args), 40);
  });
  for (const size of [20, 64, 9]) await lab.type("Hidden size", size);
  await lab.type("Learning rate", 0.03);
  await expect.poll(async () => (await savedTrainer(lab)).metrics().step).toBeGreaterThan(3);
  await lab.button("Pause").click();
  const saved = await savedTrainer(lab);
  expect([saved.settings().hidden[0].size, saved.settings().learning_rate]).toEqual([9, 0.03]);
  expect(isAsIfAlone(saved)).toBe(true);
});

test("only a large network gets helpers by itself", async ({ lab, page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 }));
  await lab.open();
  await lab.trainTo(20);
  expect(workersNamed(lab, "helper")).toEqual([]);
  await openTrainer(lab, await newTrainer({ hidden: [{ size: 128 }, { size: 128 }] }));
  await lab.trainTo(60);
  await expect.poll(() => workersNamed(lab, "helper").length).toBe(1);
  const saved = await savedTrainer(lab);
  expect([saved.metrics().step, isAsIfAlone(saved)]).toEqual([60, true]);
});
