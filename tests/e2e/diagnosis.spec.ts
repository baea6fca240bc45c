import { expect, test } from "./support/lab.ts";
import { openSettings } from "./support/opening.ts";

test("a fault is named, its remedy cures the run, and Undo takes the remedy back", async ({ lab, page }) => {
  const line = page.locator(".status-line");
  await openSettings(lab);
  await lab.type("Learning rate", 1);
  await lab.trainTo(600);
  await expect(line).toContainText("The learning rate is too high.");
  expect(await lab.number("Training accuracy")).toBeLessThan(60);

  await lab.button("Restart at rate 0.01").click();
  await expect(lab.field("Learning rate")).toHaveValue("0.01");
  await lab.button("Undo").click();
  await expect(lab.field("Learning rate")).toHaveValue("1");
  await expect(line).toContainText("The learning rate is too high.");

  await lab.button("Restart at rate 0.01").click();
  await expect(page.locator(".diagnosis")).toHaveCount(0);
  await expect(lab.field("Learning rate")).toHaveValue("0.01");
  await expect.poll(() => lab.number("Training accuracy")).toBeGreaterThan(80);
});

test("the line keeps its room and its headline, and follows the timeline", async ({ lab, page }) => {
  await openSettings(lab);
  const plot = await page.locator(".plot").boundingBox();
  await page.locator(".status-line").evaluate((line) => {
    const headlines: string[] = [];
    Object.assign(window, { headlines });
    new MutationObserver(() => {
      const headline = line.querySelector(".diagnosis b")?.textContent ?? "";
      if (headline !== (headlines.at(-1) ?? "")) headlines.push(headline);
    }).observe(line, { childList: true, characterData: true, subtree: true });
  });
  await lab.type("Hidden size", 2);
  await lab.slider("Speed").press("End");
  await lab.button("Play").click();
  await expect(page.locator(".status-line")).toContainText(/too few neurons.*Resting/);
  expect(await page.evaluate("headlines")).toEqual(["There are too few neurons."]);
  expect(await page.locator(".plot").boundingBox()).toEqual(plot);

  await lab.slider("Timeline").press("Home");
  await expect(page.locator(".diagnosis")).toHaveCount(0);
  await lab.slider("Timeline").press("End");
  await expect(page.locator(".diagnosis")).toContainText("too few neurons");
});
