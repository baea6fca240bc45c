// Keyboards, touch, screen readers, themes and screen sizes.

import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./support/lab.ts";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no violation in any tab: ${colorScheme}`, async ({ lab, page }) => {
    await page.emulateMedia({ colorScheme });
    await lab.open();
    await lab.trainTo(50);
    await lab.type("Learning rate", 0.02);
    for (const tab of ["Network", "Worked step", "Inside", "Sweep"]) {
      await lab.tab(tab);
      await expect(page.getByRole("tabpanel").locator("> *").first()).toBeVisible();
      if (tab === "Sweep") await page.getByRole("radio", { name: "Confusion matrix" }).check();
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(
        violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)]),
        tab,
      ).toEqual([]);
    }
  });
}

test("the picture follows the system's theme", async ({ lab, page }) => {
  const brightness = () =>
    page.evaluate(
      () => document.querySelector("canvas.shading").getContext("2d").getImageData(9, 9, 1, 1).data[1],
    );
  await lab.open();
  await expect.poll(brightness).toBeGreaterThan(170);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(brightness).toBeLessThan(110);
});

test("the keyboard plays, pauses, changes tabs and lists its shortcuts", async ({ lab, page }) => {
  await lab.open();
  await page.keyboard.press("Space");
  await expect.poll(() => lab.number("Steps done")).toBeGreaterThan(0);
  await lab.slider("Hidden size").press("Space");
  await expect(lab.button("Play")).toBeVisible();
  await page.keyboard.press("r");
  await expect(lab.readout("Steps done")).toHaveText("0");
  await page.getByRole("tab", { name: "Network" }).press("ArrowRight");
  await expect(page.getByRole("tab", { name: "Worked step", selected: true })).toBeFocused();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Play or pause");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  // An open menu would cover what comes after it.
  await lab.button("Show").press("Enter");
  await page.getByRole("switch", { name: "Hard shading" }).press("Tab");
  await expect(page.locator(".plot-area")).toBeFocused();
  await expect(page.getByRole("switch", { name: "Hard shading" })).toBeHidden();
});

test("controls explain themselves on hover and on focus", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Reset").hover();
  await expect(page.locator(".tooltip")).toContainText("same starting weights");
  await lab.field("Learning rate").press("Tab");
  await expect(page.locator(".tooltip")).toContainText("How far each step");
  await lab.unfold();
  const unexplained = await page
    .locator(".rail, .stage, .results, .header")
    .locator("button, select, input:not([type=text])")
    .evaluateAll((all) =>
      all.filter((one) => one.checkVisibility() && !one.closest("[data-tip]")).map((one) => one.outerHTML),
    );
  expect(unexplained).toEqual([]);
});

test("a screen reader hears the scores when the run stands still, and nothing while it runs", async ({
  lab,
  page,
}) => {
  await page.goto("./");
  const spoken = page.locator("[aria-live=polite].visually-hidden").last();
  await expect.poll(() => lab.number("Steps done")).toBeGreaterThan(300);
  await expect(spoken).toBeEmpty();
  await lab.button("Pause").click();
  await expect(spoken).toContainText(/At step [\d,]+ the loss is/);
  await expect(page.getByRole("img", { name: /600 training points in 3 classes.*puts \d+%/ })).toBeVisible();
});

const overflow = (page) =>
  page.evaluate(() => [
    document.documentElement.scrollWidth - innerWidth,
    document.documentElement.scrollHeight - innerHeight,
  ]);

test("a laptop shows everything without scrolling, and the picture is the largest thing", async ({
  lab,
  page,
}) => {
  await lab.open();
  await expect.poll(() => overflow(page)).toEqual([0, 0]);
  expect(await page.locator(".rail").evaluate((rail) => rail.scrollHeight - rail.clientHeight)).toBe(0);
  const [plot, panel] = [
    await page.locator(".plot").boundingBox(),
    await page.getByRole("tabpanel").boundingBox(),
  ];
  expect(plot.width * plot.height).toBeGreaterThan(panel.width * panel.height);
});

test.describe("at 200% zoom", () => {
  test.use({ viewport: { width: 683, height: 384 }, deviceScaleFactor: 2 });
  test("nothing runs off the side, and the picture is sharp", async ({ lab, page }) => {
    await lab.open();
    expect((await overflow(page))[0]).toBe(0);
    const sharpness = () =>
      page.locator("canvas.shading").evaluate((canvas) => canvas.width / canvas.clientWidth);
    await expect.poll(sharpness).toBe(2);
  });
});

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
