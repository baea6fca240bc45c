import AxeBuilder from "@axe-core/playwright";
import { expect, type Lab, test } from "./support/lab.ts";

const surface = (lab: Lab) => lab.page.getByRole("application", { name: "Drawing surface" });
const counts = (lab: Lab) => lab.page.getByText(/for training, .* for testing/);
const trainingPoints = async (lab: Lab) => Number.parseInt((await counts(lab).textContent()) ?? "", 10);
const pick = (lab: Lab, name: string) => lab.page.getByRole("radio", { name, exact: true }).check();

async function start(lab: Lab, how: string) {
  await lab.unfold();
  await lab.button("More data…").click();
  await lab.button(how).click();
  await expect(surface(lab)).toBeVisible();
}

/** A place on the picture, by shares of its width and height. */
async function place(lab: Lab, across: number, down: number) {
  const { x, y, width, height } = await surface(lab).boundingBox();
  return { x: x + across * width, y: y + down * height };
}

async function strokeDown(lab: Lab, across: number) {
  const [from, to] = [await place(lab, across, 0.2), await place(lab, across, 0.8)];
  await lab.page.mouse.move(from.x, from.y);
  await lab.page.mouse.down();
  await lab.page.mouse.move(to.x, to.y, { steps: 5 });
  await lab.page.mouse.up();
}

test("sprayed classes are learned while training goes on, and a stroke is one Undo", async ({
  lab,
  page,
}) => {
  await lab.open();
  await start(lab, "Start blank");
  await expect(counts(lab)).toHaveText("0 for training, 0 for testing");
  await strokeDown(lab, 0.25);
  // A step waits its turn behind the whole stroke.
  await lab.button("Step").click();
  await expect.poll(() => lab.number("Steps done")).toBe(1);
  const afterOne = await trainingPoints(lab);
  expect(afterOne).toBeGreaterThan(30);

  await lab.button("Play").click();
  await lab.button("Draw Class 2").click();
  await strokeDown(lab, 0.75);
  await expect.poll(() => trainingPoints(lab)).toBe(2 * afterOne);
  await expect.poll(() => lab.number("Test accuracy")).toBe(100);

  await pick(lab, "Erase");
  await strokeDown(lab, 0.25);
  await expect.poll(() => trainingPoints(lab)).toBeLessThan(1.2 * afterOne);
  for (const strokes of [2, 1, 0]) {
    await page.keyboard.press("Control+z");
    await expect.poll(() => trainingPoints(lab)).toBe(strokes * afterOne);
  }
});

test("drawing on the current points keeps them and the network; the keyboard adds a class", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.trainTo(30);
  const before = await lab.number("Test accuracy");
  await start(lab, "Draw on these points");
  await expect(counts(lab)).toHaveText("600 for training, 600 for testing");
  expect(await lab.number("Steps done")).toBe(30);
  await expect.poll(() => lab.number("Test accuracy")).toBe(before);

  await pick(lab, "Point");
  await lab.button("Add a class").press("Enter");
  await expect(lab.button("Draw Class 4")).toHaveAttribute("aria-pressed", "true");
  await surface(lab).focus();
  for (const key of ["ArrowUp", "Enter", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await expect(counts(lab)).toHaveText("602 for training, 600 for testing");

  expect((await new AxeBuilder({ page }).include(".stage").analyze()).violations).toEqual([]);

  await lab.button("Clear").click();
  await expect(counts(lab)).toHaveText("0 for training, 0 for testing");
  await pick(lab, "Look");
  await expect(surface(lab)).toBeHidden();
});

test("points drawn while zoomed out stay in view", async ({ lab, page }) => {
  const lastTick = page.locator(".tick.across").last();
  await lab.open();
  await start(lab, "Start blank");
  await strokeDown(lab, 0.99);
  await lab.settled();
  await expect(lastTick, "spray at the edge does not move the picture").toHaveText("1");
  await lab.button("Zoom out").click();
  await strokeDown(lab, 0.99);
  await lab.button("Fit the data").click();
  await expect(lastTick).toHaveText("2");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a finger draws without scrolling the page", async ({ lab, page }) => {
    await lab.open();
    await start(lab, "Start blank");
    await expect(lab.button("Draw Class 2")).toBeInViewport();
    await expect(surface(lab)).toBeInViewport({ ratio: 1 });
    const [scrolled, input] = [await page.evaluate(() => scrollY), await page.context().newCDPSession(page)];
    const path = await Promise.all([0.9, 0.7, 0.5, 0.3, 0.1].map((down) => place(lab, 0.4, down)));
    for (const [index, spot] of path.entries())
      await input.send("Input.dispatchTouchEvent", {
        type: index ? "touchMove" : "touchStart",
        touchPoints: [spot],
      });
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(() => trainingPoints(lab)).toBeGreaterThan(40);
    expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([
      scrolled,
      360,
    ]);
  });
});

test("every point of a large drawing is drawn", async ({ lab, page }) => {
  await lab.open();
  await lab.type("Points", 2400);
  await lab.type("Used for training", 90);
  await expect(page.locator(".stage-head")).toContainText("2,000 of 2,160 drawn");
  await lab.settled();
  const sample = await lab.picture("dots");
  await start(lab, "Draw on these points");
  await expect(counts(lab)).toContainText("2,160 for training");
  await expect(page.locator(".stage-head")).not.toContainText("drawn");
  await expect.poll(() => lab.picture("dots")).not.toBe(sample);
});
