import AxeBuilder from "@axe-core/playwright";
import { expect, Lab, test } from "./support/lab.ts";
import { expectSteps, PLAYGROUND, sharedLink, stepTimes, untilStored } from "./support/sharing.ts";

test("a Playground link on our address opens paused, with Playground's loss and hidden controls", async ({
  lab,
  page,
}) => {
  await page.goto("./#dataset=spiral®ularizationRate=0&amp;seed=0.69305&amp;learningRate_hide=true");
  await expect(page.locator(".scores")).toContainText(/0\.514.*0\.520/s);
  await expect(lab.button("Play")).toBeVisible();
  await expect(page.getByRole("switch", { name: "Restart on change" })).toBeChecked();
  await expect(lab.slider("Learning rate")).toHaveCount(0);
  await expect(lab.button("Undo")).toBeDisabled();
  await expectSteps(lab, 0);
});

test("Open takes a pasted link, explains a bad one, and has Playground classic", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Open").click();
  await lab.field("Link").fill("#lab=1.eNqrVg");
  await lab.button("Open link").click();
  await expect(page.getByRole("alert")).toContainText("damaged");
  expect((await new AxeBuilder({ page }).include("dialog").analyze()).violations).toEqual([]);
  await lab.field("Link").fill(`https://playground.tensorflow.org/${PLAYGROUND}`);
  await lab.field("Link").press("Enter");
  await expect(lab.button("Two-arm spiral")).toHaveAttribute("aria-pressed", "true");
  await lab.button("Open").click();
  await page.getByRole("button", { name: "Playground classic" }).click();
  await expect(lab.button("Circle")).toHaveAttribute("aria-pressed", "true");
  await expect(lab.field("Learning rate")).toHaveValue("0.03");
});

test("a shared link shows the same trained network, paused", async ({ lab, page, context }) => {
  await lab.open();
  await lab.trainTo(50);
  const scores = await page.locator(".scores").innerText();
  await lab.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("the settings and the weights at step 50");
  const other = new Lab(await context.newPage());
  await other.page.goto(await sharedLink(lab));
  await expectSteps(other, 50);
  await expect(other.page.locator(".scores")).toHaveText(scores, { useInnerText: true });
  await expect(other.button("Play")).toBeVisible();

  await page.getByRole("switch", { name: "Include the trained weights" }).uncheck();
  await expect(page.getByRole("dialog")).toContainText("It holds the settings,");
  await other.page.goto(await sharedLink(lab));
  await expectSteps(other, 0);
});

test("a link destroys nothing, and work done on from it survives a reload", async ({ lab, page }) => {
  await lab.open();
  await stepTimes(lab, 3);
  await untilStored(lab, 3);
  await page.goto("./#noise=5");
  await expect(lab.button("Circle")).toHaveAttribute("aria-pressed", "true");
  await untilStored(lab, 0);
  await page.goto("about:blank");
  await lab.open(`./${PLAYGROUND}&learningRate_hide=true`);
  await stepTimes(lab, 1);
  await untilStored(lab, 25);
  await expect(page).not.toHaveURL(/#/);
  await page.reload();
  await expectSteps(lab, 25);
  await expect(lab.slider("Learning rate")).toHaveCount(0);
  await lab.button("Undo").click();
  await expectSteps(lab, 3);
  await expect(lab.slider("Learning rate")).toBeVisible();
});

test("a link that cannot be opened changes nothing, and the heaviest that can leaves the page working", async ({
  lab,
  page,
}) => {
  await lab.open();
  await stepTimes(lab, 1);
  for (const [hash, cause] of [
    ["#lab=7.AAAA", "newer"],
    [`#lab=1.${"A".repeat(300_000)}`, "too long"],
    ["#networkShape=100000,100000", "networkShape"],
  ]) {
    await page.goto(`./${hash}`);
    await expect(page.getByRole("alert")).toContainText(cause);
    await expectSteps(lab, 1);
  }
  await page.goto(`./#problem=regression&networkShape=${Array(8).fill(512)}`);
  await expect(lab.field("Hidden size")).toHaveValue("512");
  await lab.button("Undo").click();
  await expectSteps(lab, 1);
});

test("a first visit and a reload do without the full engine", async ({ lab, page }) => {
  const workers: string[] = [];
  page.on("worker", (worker) => workers.push(worker.url()));
  await lab.open("./#top");
  await untilStored(lab, 0);
  await page.reload();
  await expectSteps(lab, 0);
  expect(workers).toEqual([expect.stringContaining("lab.worker"), expect.stringContaining("lab.worker")]);
});
