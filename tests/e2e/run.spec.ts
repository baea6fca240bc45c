// Starting, pacing, stepping and stopping.

import { init, Trainer, write_link } from "spiral-lab";
import { expect, test } from "./support/lab.ts";
import { OPENING, openSettings } from "./support/opening.ts";

test.beforeAll(() => init());

test("the page opens training, learns the spiral and asks nothing of other hosts", async ({
  lab,
  page,
  baseURL,
}) => {
  const requested = [];
  page.context().on("request", (request) => requested.push(request.url()));
  await page.goto("./");
  await expect(lab.button("Pause")).toBeVisible();
  const early = await lab.picture();
  await expect.poll(() => lab.number("Test accuracy"), { timeout: 40_000 }).toBeGreaterThanOrEqual(95);
  await expect.poll(() => lab.picture()).not.toBe(early);
  expect(
    requested.filter((url) => !url.startsWith(new URL(baseURL).origin) && !url.startsWith("data:")),
  ).toEqual([]);
});

test("reduced motion opens paused, and Step makes an update or an epoch", async ({ lab }) => {
  await lab.open();
  await expect(lab.button("Play")).toBeVisible();
  await expect(lab.readout("Epochs done"), "each step is an epoch").toHaveCount(0);
  await lab.type("Batch size", 64);
  await lab.button("Step").click();
  await expect(lab.readout("Steps done")).toHaveText("1");
  await lab.choose("Step makes", "One epoch");
  await lab.button("Step").click();
  // 600 points make nine batches of 64 and a short one.
  await expect(lab.readout("Steps done")).toHaveText("10");
  await expect(lab.readout("Epochs done")).toHaveText("1");
});

test("the page shows a plain Trainer's numbers, at any pace and after Reset", async ({ lab }) => {
  const trainer = new Trainer({ ...OPENING, learning_rate: 0.02, batch_size: 100 });
  trainer.step(6 * 40);
  const { train, test: held } = trainer.metrics();
  const showsTheSame = async () => {
    await expect(lab.readout("Training loss")).toHaveText(train.loss.toFixed(3));
    await expect(lab.readout("Test loss")).toHaveText(held.loss.toFixed(3));
    await expect(lab.readout("Test accuracy")).toHaveText(`${(100 * held.accuracy).toFixed(1)}%`);
  };

  await lab.open();
  await lab.type("Learning rate", "0,02");
  await lab.type("Batch size", 100);
  await lab.type("Stop at epoch", 40);
  await lab.slider("Speed").press("ArrowRight");
  await lab.button("Play").click();
  await expect(lab.page.getByText("Stopped at epoch 40")).toBeVisible();
  await showsTheSame();
  await lab.settled();

  await lab.slider("Speed").press("End");
  await lab.button("Reset").click();
  await expect(lab.readout("Steps done")).toHaveText("0");
  await lab.button("Play").click();
  await expect(lab.readout("Epochs done")).toHaveText("40");
  await showsTheSame();
});

test("New weights keeps the points, and New data keeps the network", async ({ lab }) => {
  // Here the starting weights are drawn after the points, from the same seed.
  await openSettings(lab);
  await lab.settled();
  const [points, shading] = [await lab.picture("dots"), await lab.picture()];
  await lab.button("New data").click();
  await expect.poll(() => lab.picture("dots")).not.toBe(points);
  await lab.settled();
  await expect.poll(() => lab.picture()).toBe(shading);

  await lab.button("Reset").click();
  await expect(lab.button("Undo")).toHaveAttribute("data-tip", /Reset/);
  await lab.settled();
  expect(await lab.picture(), "the starting weights are the same too").toBe(shading);

  const freshPoints = await lab.picture("dots");
  await lab.button("New weights").click();
  await expect.poll(() => lab.picture()).not.toBe(shading);
  await expect.poll(() => lab.picture("dots")).toBe(freshPoints);
});

test("a run that has stopped improving rests, until a change or an epoch to stop at", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.type("Hidden layers", 0);
  await lab.slider("Speed").press("End");
  await lab.button("Play").click();
  await expect(page.getByText("Resting")).toBeVisible();
  await lab.settled();
  const rested = await lab.number("Steps done");

  await lab.type("Learning rate", 0.02);
  await expect.poll(() => lab.number("Steps done")).toBeGreaterThan(rested);
  await lab.settled();
  await lab.type("Stop at epoch", "30,000");
  await expect(lab.readout("Steps done")).toHaveText("30,000");
  await lab.settled();
  await lab.type("Stop at epoch", "40,000");
  await lab.settled();
  await expect(lab.readout("Steps done")).toHaveText("30,000");
});

test("Play passes a stop without erasing it, and Reset leaves a stopped run paused", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.trainTo(30);
  await lab.button("Reset").click();
  await lab.settled();
  await expect(lab.readout("Steps done")).toHaveText("0");

  await lab.button("Play").click();
  await expect(page.getByText("Stopped at epoch 30. Play continues past it.")).toBeVisible();
  await lab.button("Play").click();
  await expect.poll(() => lab.epochs()).toBeGreaterThan(30);
  await expect(lab.field("Stop at epoch")).toHaveValue("30");
  await lab.button("Reset").click();
  await expect(page.getByText("Stopped at epoch 30.")).toBeVisible();
});

test("a stop that an exercise hides cannot be passed", async ({ lab, page }) => {
  await lab.open(`./${write_link({}, { stop_epoch: 5, hidden_parts: ["stop_epoch"] }).fragment}`);
  await lab.button("Play").click();
  await expect(page.getByText("Stopped at epoch 5, where this exercise ends.")).toBeVisible();
  await expect(lab.button("Play")).toBeDisabled();
  for (const key of ["Space", "s"]) await page.keyboard.press(key);
  await lab.settled();
  await expect(lab.readout("Steps done")).toHaveText("5");
});

test("a hidden tab stops training, unless it has an epoch to reach", async ({ lab, page }) => {
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await page.goto("./");
  await expect.poll(() => lab.number("Steps done")).toBeGreaterThan(5);
  await setHidden(true);
  await lab.settled();
  const steps = await lab.number("Steps done");
  await lab.type("Learning rate", 0.02);
  await lab.settled();
  expect(await lab.number("Steps done")).toBe(steps);
  await lab.type("Stop at epoch", steps + 20);
  await expect.poll(() => lab.epochs()).toBe(steps + 20);
});

test("a run that blows up keeps its picture, names the cause and offers a remedy", async ({ lab, page }) => {
  await openSettings(lab);
  await lab.choose("Optimizer", "SGD");
  await lab.type("L2 penalty", 10);
  await lab.type("Learning rate", 0.3);
  await lab.button("Play").click();
  await expect(page.getByText("Training diverged.")).toBeVisible();
  await expect(page.locator(".status-line")).toContainText("The penalty is too strong.");
  expect(await page.locator("main").innerText()).not.toMatch(/NaN|Infinity|∞/);
  await expect(page.locator("canvas.shading")).toBeVisible();

  await lab.slider("Speed").press("End");
  await lab.button("Restart with no penalty").click();
  await expect.poll(() => lab.number("Steps done")).toBeGreaterThan(200);
  await expect(page.getByText("Training diverged.")).toBeHidden();
});

test("a dead worker is reported", async ({ lab, page }) => {
  await lab.open();
  const worker = page.workers().find((each) => each.url().includes("lab.worker"));
  await worker.evaluate(() => setTimeout(() => self.close()));
  await expect(page.getByRole("alert")).toContainText("Training stopped unexpectedly");
  await lab.button("Reload").click();
  await expect(lab.readout("Steps done")).toBeVisible();
});

test("a browser without SIMD is told so", async ({ page }) => {
  await page.addInitScript(() => {
    WebAssembly.validate = () => false;
  });
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly with SIMD");
});

for (const missing of ["**/*.wasm*", "**/lab.worker*"]) {
  test(`a failure to load ${missing} is reported`, async ({ page }) => {
    await page.context().route(missing, (route) => route.fulfill({ status: 404, body: "" }));
    await page.goto("./");
    await expect(page.getByRole("alert")).toContainText("could not load");
  });
}
