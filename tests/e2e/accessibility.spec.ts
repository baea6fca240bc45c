// Keyboards, screen readers and themes.

import { expectAccessible } from "./support/axe.ts";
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
      await lab.settled();
      await test.step(tab, () => expectAccessible(page));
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
  await page.getByRole("button", { name: "Enlarge the tab" }).press("Tab");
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
