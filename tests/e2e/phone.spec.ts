// The page on a phone: what comes first, and what fingers do.

import { expectAccessible } from "./support/axe.ts";
import { watchFloatingPicture } from "./support/floating-picture.ts";
import { expect, test } from "./support/lab.ts";
import { hiddenPart } from "./support/overflow.ts";

test.describe("on a 360 px phone", () => {
  test.use({ viewport: { width: 360, height: 780 }, hasTouch: true, isMobile: true });
  test("picture, run controls and sliders come first, and work by touch", async ({ lab, page }) => {
    await lab.open();
    for (const part of [
      page.locator(".plot"),
      lab.button("Play"),
      lab.slider("Hidden size"),
      lab.slider("Learning rate"),
    ]) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
    }
    await lab.button("Step").tap();
    await expect(lab.readout("Steps done")).toHaveText("1");
    await lab.slider("Hidden size").tap({ position: { x: 2, y: 14 } });
    await expect(lab.field("Hidden size")).toHaveValue("1");
    await page.locator(".plot-area").tap();
    await expect(page.locator(".probe-card")).toBeVisible();
    await page.locator("label", { hasText: "Learning rate" }).tap();
    await expect(page.locator(".tooltip")).toContainText("How far each step");
    for (const tab of ["Network", "Worked step", "Inside", "Sweep"]) {
      await lab.tab(tab);
      await lab.settled();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });

  test("a swipe that starts on a slider scrolls or slides, by its direction", async ({ lab, page }) => {
    await lab.open();
    const touch = await page.context().newCDPSession(page);
    const swipe = async (across: number, down: number) => {
      const { x, y, width, height } = await lab.slider("Learning rate").boundingBox();
      for (let move = 0; move <= 6; move++) {
        const finger = { x: x + 0.9 * width + move * across, y: y + height / 2 + move * down };
        const type = move === 0 ? "touchStart" : "touchMove";
        await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [finger] });
      }
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe(-28, 1);
    await expect(lab.field("Learning rate")).toHaveValue("0.00001");
    await swipe(-2, -25);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
    await expect(lab.field("Learning rate")).toHaveValue("0.00001");
  });

  test("two fingers zoom the picture", async ({ lab, page }) => {
    await lab.open();
    const touch = await page.context().newCDPSession(page);
    const fingers = (type, gap) =>
      touch.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: [0, 1].map((id) => ({ id, x: 190 + gap * (id - 0.5), y: 280 })),
      });
    await fingers("touchStart", 40);
    for (const gap of [70, 100, 130, 160]) await fingers("touchMove", gap);
    await expect(lab.button("Fit the data")).toBeVisible();
    await expect(page.locator(".tick.across").last()).toHaveText(/^0\.[123]$/);
  });
});

test.describe("a beginner on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("is told what to try, and sees the picture, the slider and the scores together", async ({
    lab,
    page,
  }) => {
    await lab.open();
    await expect(page.locator(".hint")).toContainText("Drag Hidden size");
    for (const part of [".plot", ".hint", ".main-sliders", ".scores"])
      await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
    await expectAccessible(page);
    await lab.slider("Hidden size").tap({ position: { x: 2, y: 14 } });
    await expect(page.locator(".hint")).toBeHidden();
    await expect(page.locator(".floating-picture")).toBeHidden();
    await lab.button("Undo").tap();
    await lab.button("take a lesson").tap();
    await expect(page.getByRole("heading", { name: "One neuron draws a line" })).toBeVisible();
  });

  test("sees what the controls far below the picture do", async ({ lab, page }) => {
    await lab.open();
    await lab.button("Moons").tap();
    await lab.settled();
    await expect(page.locator(".plot")).toBeInViewport({ ratio: 0.99 });

    await page.getByText("Classes, noise and more").tap();
    const shades = await watchFloatingPicture(page);
    await lab.slider("Noise").tap({ position: { x: 12, y: 14 } });
    await expect.poll(shades).toBeGreaterThan(20);
    await expect(page.locator(".floating-picture")).toBeHidden();

    await lab.button("Export").tap();
    await expect(page.getByRole("button", { name: "Predictions (CSV)" })).toBeInViewport({ ratio: 0.99 });
    await page.keyboard.press("Escape");
    await lab.button("Open").tap();
    await page.getByRole("button", { name: "Default spiral" }).tap();
    await expect(page.locator(".plot")).toBeInViewport({ ratio: 0.99 });
  });

  test("can read the names of ten classes", async ({ lab, page }) => {
    await lab.open();
    await lab.type("Classes", 10);
    await expect
      .poll(async () => (await hiddenPart(page.locator(".output-name").getByText("Class 10")))[0])
      .toBe(0);
  });
});

test("on a small phone, a beginner sees the picture, the slider and the accuracy together", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await lab.open();
  for (const part of [page.locator(".plot"), lab.slider("Hidden size"), lab.readout("Training accuracy")])
    await expect(part).toBeInViewport({ ratio: 0.99 });
  // The hint goes, and the slider must stay under the finger.
  const before = await lab.slider("Hidden size").boundingBox();
  await lab.slider("Hidden size").press("Home");
  await expect(page.locator(".hint")).toBeHidden();
  expect(await lab.slider("Hidden size").boundingBox()).toEqual(before);
});
