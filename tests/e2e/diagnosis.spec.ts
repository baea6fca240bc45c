import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./support/lab.ts";
import { openSettings } from "./support/opening.ts";
import { isAsIfAlone, savedTrainer, workersNamed } from "./support/saved.ts";

test("a fault is named, its remedy cures the run, and Undo takes the remedy back", async ({ lab, page }) => {
  const line = page.locator(".status-line");
  await openSettings(lab, { learning_rate: 1 });
  await lab.trainTo(600);
  await expect(line.locator("b")).toHaveText("The learning rate is too high.");
  await expect(line).toContainText(/In a copy with rate 0.01, training accuracy reached 9\d%\./);
  expect(await lab.number("Training accuracy")).toBeLessThan(60);
  expect(isAsIfAlone(await savedTrainer(lab))).toBe(true);

  await line.getByRole("button").first().click();
  await expect(lab.field("Learning rate")).toHaveValue("0.01");
  await expect(page.locator(".diagnosis")).toHaveCount(0);
  await expect.poll(() => lab.number("Training accuracy")).toBeGreaterThan(80);
  await lab.button("Undo").click();
  await expect(lab.field("Learning rate")).toHaveValue("1");
  await expect(line).toContainText("The learning rate is too high.");
});

test("one click shows all that was tried, and any trial can be applied", async ({ lab, page }) => {
  await openSettings(lab, { data: { kind: "circle" }, features: ["x"] });
  await lab.trainTo(500);
  await expect(page.locator(".diagnosis b")).toHaveText("An input is missing.");
  await lab.button("See all trials").click();
  const dialog = page.getByRole("dialog", { name: "What was tried" });
  const trials = dialog.getByRole("list").getByRole("button");
  await expect(trials.first()).toHaveAccessibleName("Restart with y as an input: 100%, suggested");
  const wider = dialog.getByRole("button", { name: /^Restart with hidden size 32: [5-8]\d%$/ });
  await expect(wider.locator("canvas")).toBeVisible();
  expect((await new AxeBuilder({ page }).include("dialog").analyze()).violations).toEqual([]);
  await wider.click();
  await expect(dialog).toBeHidden();
  await expect(lab.field("Hidden size")).toHaveValue("32");
});

test("the line keeps its room and its headline, and follows the timeline", async ({ lab, page }) => {
  await openSettings(lab, { hidden: [{ size: 2 }, { size: 2 }] });
  const plot = await page.locator(".plot").boundingBox();
  await page.locator(".status-line").evaluate((line) => {
    const headlines: string[] = [];
    Object.assign(window, { headlines });
    new MutationObserver(() => {
      const headline = line.querySelector(".diagnosis:has(button) b")?.textContent ?? "";
      if (headline !== (headlines.at(-1) ?? "")) headlines.push(headline);
    }).observe(line, { childList: true, characterData: true, subtree: true });
  });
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

test("a healthy run starts no trials, and a large one asks first", async ({ lab, page }) => {
  await lab.open();
  await lab.trainTo(600);
  await lab.type("Hidden size", 200);
  await lab.choose("Optimizer", "SGD");
  await lab.type("L2 penalty", 10);
  await lab.type("Learning rate", 1);
  await lab.button("Play").click();
  await expect(page.locator(".diagnosis b")).toHaveText("Training diverged.");
  await expect(lab.button("Try changes on copies")).toBeVisible();
  expect(workersNamed(lab, "pool")).toEqual([]);

  await lab.button("Try changes on copies").click();
  await expect.poll(() => workersNamed(lab, "pool").length).toBeGreaterThan(0);
  await page.locator(".diagnosis").getByRole("button", { name: "Stop" }).click();
  await expect(lab.button("Try changes on copies")).toBeVisible();
});
