// The big picture, the results, the timeline and Undo.

import { init, Trainer } from "spiral-lab";
import { expect, test } from "./support/lab.ts";
import { OPENING } from "./support/opening.ts";

test.beforeAll(() => init());

function trained(steps) {
  const trainer = new Trainer(OPENING);
  trainer.step(steps);
  return trainer;
}

async function toggleShown(lab, name) {
  await lab.button("Show").click();
  await lab.page.getByRole("switch", { name }).click();
  await lab.page.keyboard.press("Escape");
}

test("the shading has each class where the network puts it, with y upward", async ({ lab, page }) => {
  await lab.open();
  await lab.trainTo(600);
  await toggleShown(lab, "Hard shading");
  await lab.settled();
  const cells = 24;
  const colors = await page.evaluate((count) => {
    const canvas = document.querySelector("canvas.shading");
    const at = (index) => ((index + 0.5) / count) * canvas.width;
    const pixel = (k) =>
      canvas.getContext("2d").getImageData(at(k % count), at(Math.floor(k / count)), 1, 1).data;
    return Array.from({ length: count * count }, (_, k) => [...pixel(k)]);
  }, cells);
  const grid = trained(600).predict_grid(cells, cells, {
    x_min: -1.08,
    x_max: 1.08,
    y_min: -1.08,
    y_max: 1.08,
  });
  // Class 1 is blue, class 2 orange and class 3 green.
  const channelOfClass = [2, 0, 1];
  const largest = (values) => values.indexOf(Math.max(...values));
  const agreeing = colors.filter(
    (color, k) => largest(color.slice(0, 3)) === channelOfClass[largest(grid.slice(3 * k, 3 * k + 3))],
  );
  // The rest lie on the boundary's line.
  expect(agreeing.length / colors.length).toBeGreaterThan(0.95);
});

test("pointing at the picture gives the class probabilities there", async ({ lab, page }) => {
  await lab.open();
  await lab.trainTo(200);
  await page.locator(".plot-area").press("ArrowRight");
  const expected = trained(200).predict([0.108, 0]);
  await expect(page.locator(".probe-card b")).toHaveText(expected.map((p) => `${(100 * p).toFixed(1)}%`));
  await page.locator(".plot-area").hover({ position: { x: 20, y: 20 } });
  await expect(page.locator(".probe-card")).toContainText(/x −(1|0\.9)[\d.]*, y (1|0\.9)/);
  // Next to 0 too, a coordinate has only the digits that a pointer can choose.
  await page.locator(".plot-area").hover();
  await expect(page.locator(".probe-card .note")).toHaveText(/^x −?0(\.00\d)?, y −?0(\.00\d)?$/);
});

test("a picture that changes size is redrawn, and keeps the focus", async ({ lab, page }) => {
  await lab.open();
  await page.locator(".plot-area").focus();
  await page.setViewportSize({ width: 1200, height: 600 });
  const sizes = () =>
    page.locator("canvas.dots").evaluate((dots) => [dots.width < 400, dots.width - dots.clientWidth]);
  await expect.poll(sizes).toEqual([true, 0]);
  await expect(page.locator(".plot-area")).toBeFocused();
});

test("zooming and panning move the view, and Fit brings it back", async ({ lab, page }) => {
  const ticks = page.locator(".tick.across");
  await lab.open();
  await lab.settled();
  const home = await lab.picture();
  await lab.button("Zoom out").click();
  await expect(ticks).toHaveText(["−2", "−1", "0", "1", "2"]);
  const box = await page.locator(".plot-area").boundingBox();
  await page.mouse.move(box.x + box.width / 2, box.y + 200);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 4, box.y + 200, { steps: 4 });
  await page.mouse.up();
  await expect(ticks).toHaveText(["−1", "0", "1", "2", "3"]);
  await page.mouse.wheel(0, -100);
  await expect(ticks.last()).not.toHaveText("3");
  await lab.button("Fit the data").click();
  await expect.poll(() => lab.picture()).toBe(home);
});

test("display options change the picture and never the run", async ({ lab, page }) => {
  await lab.open();
  await lab.trainTo(100);
  for (const [name, layer] of [
    ["Test points", "dots"],
    ["Circle the mistakes", "rings"],
    ["Hard shading", "shading"],
  ]) {
    const before = await lab.picture(layer);
    await toggleShown(lab, name);
    await expect.poll(() => lab.picture(layer), name).not.toBe(before);
  }
  const curve = () =>
    page
      .locator(".chart canvas")
      .first()
      .evaluate((canvas) => canvas.toDataURL());
  const linear = await curve();
  await page.getByRole("switch", { name: "Log scale" }).check();
  await expect.poll(curve).not.toBe(linear);
  await expect(lab.button("Undo")).toBeDisabled();
  await lab.trainTo(200);
  await expect(lab.readout("Test loss")).toHaveText(trained(200).metrics().test.loss.toFixed(3));
});

test("the confusion matrix counts each real class against each answer", async ({ lab, page }) => {
  await lab.open();
  await lab.trainTo(150);
  await page.getByRole("radio", { name: "Confusion matrix" }).check();
  const trainer = trained(150);
  const { inputs, targets } = trainer.data().test;
  const counts = Array(9).fill(0);
  for (const [k, row] of trainer.predict(inputs).entries())
    counts[3 * targets[k] + row.indexOf(Math.max(...row))]++;
  await expect(page.getByRole("table", { name: "Test" }).locator("tbody td")).toHaveText(counts.map(String));
});

test("the curves mark a change", async ({ lab, page }) => {
  await lab.open();
  await lab.trainTo(60);
  await lab.type("Learning rate", 0.03);
  await expect(page.getByRole("img", { name: "Changed at step 60: Learning rate 0.03" })).toHaveCount(2);
});

test("the timeline goes back, every view follows, and training goes on from there", async ({ lab }) => {
  await lab.open();
  await lab.settled();
  const first = await lab.picture();
  await lab.trainTo(100);
  await lab.type("Hidden size", 8);
  await lab.trainTo(400);
  const [last, lastLoss] = [await lab.picture(), await lab.readout("Test loss").innerText()];

  await lab.slider("Timeline").press("Home");
  await expect(lab.field("Hidden size")).toHaveValue("16");
  await expect.poll(() => lab.picture()).toBe(first);
  await lab.slider("Timeline").press("End");
  await expect.poll(() => lab.picture()).toBe(last);

  await lab.slider("Timeline").press("Home");
  await lab.trainTo(250);
  await expect(lab.readout("Test loss")).toHaveText(trained(250).metrics().test.loss.toFixed(3));
  await lab.button("Undo").click();
  await expect(lab.readout("Steps done")).toHaveText("0");
  await lab.slider("Timeline").press("End");
  await expect(lab.readout("Test loss")).toHaveText(lastLoss);
});

test("Undo brings back a trained network after a slip, and Redo the slip", async ({ lab, page }) => {
  await lab.open();
  await lab.trainTo(400);
  await page.keyboard.press("s");
  await expect(lab.readout("Steps done")).toHaveText("401");
  await lab.settled();
  const picture = await lab.picture();
  await lab.type("Hidden size", 2);
  await lab.button("Moons").click();
  await expect(lab.readout("Steps done")).toHaveText("0");
  await page.keyboard.press("Control+z");
  await lab.button("Undo").click();
  await expect.poll(() => lab.picture()).toBe(picture);
  await expect(lab.field("Hidden size")).toHaveValue("16");
  await lab.button("Redo").click();
  await expect(lab.field("Hidden size")).toHaveValue("2");
});
