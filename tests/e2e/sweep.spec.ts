// The Sweep tab: the grid, and Compare.

import AxeBuilder from "@axe-core/playwright";
import { init, TableReader, Trainer } from "../../js/node.js";
import { expect, type Lab, test } from "./support/lab.ts";
import { OPENING, openSettings } from "./support/opening.ts";
import { isAsIfAlone, newTrainer, openTrainer, savedTrainer, workersNamed } from "./support/saved.ts";
import { cells, expectTrueScores, finished, percent, startSweep } from "./support/sweeps.ts";

async function expectNoViolations(lab: Lab) {
  const { violations } = await new AxeBuilder({ page: lab.page }).include(".many").analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
}

test("a sweep pauses the run, goes on behind another tab, and its cells load bit for bit", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.button("Play").click();
  await lab.tab("Sweep");
  await lab.type("Steps per network", 100);
  await lab.button("Run sweep").evaluate((run) => {
    run.click();
    document.getElementById("tab-network").click();
  });
  await expect(page.getByText("The sweep of 96 networks is finished.")).toBeVisible({ timeout: 50_000 });
  await expect(lab.button("Play")).toBeVisible();
  await lab.tab("Sweep");
  await expect(page.getByText(/test score is partly luck/)).toBeVisible();
  await expectTrueScores(lab, 100);
  await expectNoViolations(lab);

  await page.getByRole("button", { name: /^Hidden size 12, Learning rate 0.02:/ }).press("ArrowUp");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(lab.field("Hidden size")).toHaveValue("20");
  const saved = await savedTrainer(lab);
  expect([saved.settings().learning_rate, saved.metrics().step, isAsIfAlone(saved)]).toEqual([
    0.05,
    100,
    true,
  ]);
  await lab.button("Undo").click();
  await expect(lab.field("Hidden size")).toHaveValue("16");
});

test("a worker that dies in the middle of a sweep loses nothing", async ({ lab, page }) => {
  await lab.open("./?workers=3");
  await startSweep(lab, 1);
  await finished(lab);
  const [victim] = workersNamed(lab, "pool");
  await victim.evaluate(() => {
    const post = self.postMessage.bind(self);
    let answers = 0;
    self.postMessage = (...args) => (++answers < 6 ? post(...args) : self.close());
  });
  await startSweep(lab, 60);
  await expect(page.getByText(/^Finished: 96 networks × 60 steps/)).toBeVisible({ timeout: 50_000 });
  expect(workersNamed(lab, "pool")).not.toContain(victim);
  await expectTrueScores(lab, 60);
});

test("a long sweep is estimated first, and keeps what it has when stopped", async ({ lab, page }) => {
  await lab.open("./?workers=2");
  await lab.tab("Sweep");
  await lab.type("Steps per network", 1_000_000);
  await expect(page.getByText(/^96 networks, about \d+ minutes$/)).toBeVisible();
  await lab.button("Run sweep").click();
  const largest = page.getByRole("button", { name: /^Hidden size 32, Learning rate 0.0001: test/ });
  await expect(largest).toBeVisible();
  await lab.button("Stop").click();
  await expect(page.getByText(/^Stopped at/)).toBeVisible();
  await largest.click();
  await expect(lab.field("Hidden size")).toHaveValue("32");
  expect(isAsIfAlone(await savedTrainer(lab))).toBe(true);
  await lab.button("Continue").click();
  await expect(page.getByRole("progressbar", { name: "Sweep progress" })).toBeVisible();
});

test("other axes and data work, and too much is refused", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Sine curve").click();
  await lab.tab("Sweep");
  await lab.choose("Rows", "Optimizer");
  await startSweep(lab, 30);
  await finished(lab);
  await expect(cells(lab)).toHaveCount(72);
  await expect(
    page.getByRole("button", { name: /^Optimizer SGD, Learning rate 10: diverged/ }),
  ).toBeVisible();
  await expect(
    page.getByRole("button", { name: /^Optimizer Adam, Learning rate 0.01: test R²/ }),
  ).toBeVisible();

  await lab.type("Hidden size", 512);
  await lab.choose("Rows", "Hidden layers");
  await expect(page.getByText(/cannot run: these 84 networks have \d+ million weights/)).toBeVisible();
  await expect(cells(lab)).toHaveCount(72);
});

test("with validation points, those score the cells", async ({ lab, page }) => {
  const data = { train_share: 0.7, validation_share: 0.2 };
  await openSettings(lab, { data });
  await startSweep(lab, 20);
  await finished(lab);
  const alone = await newTrainer({ data, hidden: [{ size: 8 }, { size: 8 }] });
  alone.step(20);
  await expect(
    page.getByRole("button", { name: /^Hidden size 8, Learning rate 0.01:/ }),
  ).toHaveAccessibleName(new RegExp(`: validation accuracy ${percent(alone.metrics().validation.accuracy)}`));
  await expect(page.getByText(/partly luck/)).toBeHidden();
});

test("a sweep says when the data has changed, and when a cell brings the earlier data back", async ({
  lab,
  page,
}) => {
  const stale = page.getByText("The data has changed since this sweep.");
  await lab.open();
  await startSweep(lab, 2);
  await finished(lab);
  await lab.type("Learning rate", 0.1);
  await lab.settled();
  await expect(stale).toBeHidden();
  await lab.type("Classes", 4);
  await expect(stale).toBeVisible();
  await cells(lab).first().click();
  await expect(page.getByText("This network came with the sweep’s data.")).toBeVisible();
  await expect(stale).toBeHidden();
  await lab.button("Undo").click();
  await expect(lab.field("Classes")).toHaveValue("4");
});

test("pinned runs are compared, repeated and copied", async ({ lab, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.open();
  await lab.tab("Sweep");
  await page.getByRole("radio", { name: "Compare" }).check();
  await lab.trainTo(60);
  await lab.button("Pin this run").click();
  await lab.type("Learning rate", 0.03);
  for (let pin = 0; pin < 3; pin++) await lab.button("Pin this run").click();
  await expect(lab.button("Pin this run")).toBeDisabled();
  await lab.button("Unpin run B").click();
  await lab.button("Unpin run D").click();
  await page
    .getByRole("region", { name: "Run A" })
    .getByRole("button", { name: "Repeat with 16 seeds" })
    .click();
  await expect(page.getByRole("img", { name: "Where the seeds of run A disagree" })).toBeVisible();
  await expectNoViolations(lab);

  const accuracyFrom = async (weights_seed: number) => {
    const alone = await newTrainer({ ...OPENING, weights_seed });
    alone.step(60);
    return alone.metrics().test.accuracy;
  };
  const seeds = (await Promise.all(Array.from({ length: 16 }, (_, k) => accuracyFrom(k + 1)))).sort();
  const own = percent(await accuracyFrom(OPENING.weights_seed));
  await lab.button("Copy table").click();
  await expect(page.getByText("The table is copied.").first()).toBeVisible();
  const lines = (await page.evaluate(() => navigator.clipboard.readText())).split("\n");
  expect(lines.slice(0, 5)).toEqual([
    "Run\tA\tC",
    "Learning rate, at the end\t0.01\t0.03",
    "Changes during the run\tNone\tLearning rate 0.03 at step 60",
    "Steps\t60\t60",
    "Epochs\t60\t60",
  ]);
  expect(lines.slice(-4)).toEqual([
    `Test accuracy\t${own}\t${own}`,
    `Test accuracy, median of 16 seeds\t${percent((seeds[7] + seeds[8]) / 2)}\t–`,
    `Test accuracy, lowest of 16 seeds\t${percent(seeds[0])}\t–`,
    `Test accuracy, highest of 16 seeds\t${percent(seeds[15])}\t–`,
  ]);

  await lab.button("Load run A").click();
  await expect(lab.field("Learning rate")).toHaveValue("0.01");
});

test("a table is swept and compared, and its names stay text", async ({ lab, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await init();
  const rows = Array.from({ length: 60 }, (_, k) => `${k},${k % 7},${k % 5},${k < 30 ? "low" : "high"}`);
  const reader = new TableReader(new TextEncoder().encode(["=1+1,<b>b</b>,c,kind", ...rows].join("\n")));
  const table = reader.examples({ features: [0, 1, 2], target: 3, task: "class" }, "mine");
  await lab.open();
  await lab.tab("Sweep");
  await lab.choose("Rows", "Noise");
  await page.getByRole("radio", { name: "Compare" }).check();
  await lab.button("Pin this run").click();
  await openTrainer(lab, Trainer.with_table({}, table));
  await lab.button("Pin this run").click();
  await expect(page.getByRole("cell", { name: "=1+1, <b>b</b>, c" })).toBeVisible();
  await lab.button("Copy table").click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain("\t'=1+1, <b>b</b>, c");

  await page.getByRole("radio", { name: "Grid" }).check();
  await startSweep(lab, 100);
  await finished(lab);
  await page.getByRole("button", { name: /^Hidden size 8, Learning rate 0.01: test accuracy/ }).click();
  await expect(lab.field("Hidden size")).toHaveValue("8");
  const [alone, saved] = [
    Trainer.with_table({ hidden: [{ size: 8 }, { size: 8 }] }, table),
    await savedTrainer(lab),
  ];
  alone.step(100);
  expect(saved.layers()).toEqual(alone.layers());
});

test("the pictures of unpinned runs do not stay in memory", async ({ lab, page }) => {
  await lab.open();
  await lab.tab("Sweep");
  await page.getByRole("radio", { name: "Compare" }).check();
  await page.evaluate(() => {
    const { putImageData } = CanvasRenderingContext2D.prototype;
    globalThis.portraits = [];
    CanvasRenderingContext2D.prototype.putImageData = function (image, ...place) {
      if (this.canvas.closest(".run-picture")) portraits.push(new WeakRef(image));
      putImageData.call(this, image, ...place);
    };
  });
  for (let round = 0; round < 4; round++) {
    await lab.button("Pin this run").click();
    await lab.button("Unpin run A").click();
    await expect(page.getByText("Which setting is better")).toBeVisible();
  }
  await lab.button("Pin this run").click();
  await expect(lab.button("Load run A")).toBeVisible();
  const alive = async () => {
    await page.requestGC();
    return page.evaluate(() => portraits.map((image) => image.deref() !== undefined));
  };
  await expect.poll(alive).toEqual([false, false, false, false, true]);
});
