// Opening, leaving and reloading a lesson.

import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./support/lab.ts";
import { outcome, trials, walkTo, worked } from "./support/lessons.ts";

test("leaving a lesson gives the user's experiment back", async ({ lab, page }) => {
  await lab.open();
  await lab.type("Hidden size", 9);
  await lab.trainTo(40);
  await lab.tab("Worked step");
  await lab.button("Zoom in").click();
  await lab.settled();
  const own = [await lab.picture(), await page.locator(".run-controls").innerText()];

  await lab.button("Lessons").click();
  await lab.button("5. Why activations?").click();
  await lab.button("Linear and ReLU").click();
  await expect(lab.slider("Hidden size")).toBeHidden();
  await trials(lab);
  await expect(outcome(lab)).toContainText("spiral? Linear and step. You said “Linear and ReLU”.");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await lab.button("Lessons").click();
  await lab.button("4. Better inputs").click();
  await expect(page.getByRole("heading", { name: "Better inputs" })).toBeVisible();

  await lab.button("Leave the lesson").click();
  await expect(lab.field("Hidden size")).toHaveValue("9");
  await expect(lab.readout("Steps done")).toHaveText("40");
  await expect(page.getByRole("tab", { name: "Worked step" })).toHaveAttribute("aria-selected", "true");
  await expect.poll(async () => (await lab.picture()) === own[0]).toBe(true);
  await expect.poll(() => page.locator(".run-controls").innerText()).toBe(own[1]);
  await lab.unfold();
  await expect(lab.field("Stop at epoch")).toHaveValue("40");
  await lab.button("Undo").click();
  await expect(lab.field("Hidden size")).toHaveValue("16");
});

test("a link to a lesson that does not exist says so", async ({ lab, page }) => {
  await lab.open("./#lesson=nonesuch");
  await expect(page.getByText("There is no lesson called “nonesuch”").first()).toBeVisible();
  await expect(lab.slider("Hidden size")).toBeVisible();
});

test("a lesson whose images do not arrive leaves the page as it was", async ({ lab, page }) => {
  await page.route("**/images/*", (route) => route.fulfill({ body: "" }));
  await lab.open("./#noise=5&learningRate_hide=true");
  await lab.button("Lessons").click();
  await lab.button("15. Pixels as inputs").click();
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
  await expect(lab.button("Leave the exercise")).toBeVisible();
  await lab.button("Step").click();
  await expect(lab.readout("Steps done")).toHaveText("25");
});

test("going back to a page with the same typed numbers shows them again", async ({ lab }) => {
  await lab.page.goto("./#lesson=layer");
  await lab.button("Skip").click();
  await expect(worked(lab)).toContainText("Outputs: [4.8, 1.21, 2.385]");
  await lab.button("Previous").click();
  await expect(worked(lab).locator("tbody td")).toHaveText(["1", "2", "3", "2.5"]);
});

test("a reload keeps the place in a lesson, until the lesson is left", async ({ lab, page }) => {
  await page.goto("./#lesson=activations");
  const panel = page.getByRole("region", { name: "Lesson", exact: true });
  await lab.button("Skip").click();
  await lab.button("Much better").click();
  await lab.slider("Speed").press("End");
  await lab.button("Run No hidden layer").click();
  const cells = panel.locator("tbody td");
  await expect(cells).toHaveText(["9", /%/, "–", "–"]);
  const table = await cells.allInnerTexts();

  await lab.settled();
  await page.reload();
  await expect(panel).toContainText(/part 2 of 2.*You said: Much better/);
  await expect(cells).toHaveText(table);
  await lab.slider("Speed").press("End");
  await lab.button("Run 6 linear layers").click();
  await expect(outcome(lab)).toContainText("Goal reached");
  await lab.settled();
  await page.reload();
  await expect(outcome(lab)).toContainText("You said “Much better”");

  await lab.button("Leave the lesson").click();
  await expect(panel).toBeHidden();
  await page.goto("./#lesson=activations");
  await expect(panel).toContainText("part 1 of 2");
});

test("a lesson's typed numbers and the user's own each survive a reload", async ({ lab, page }) => {
  await lab.open();
  await lab.tab("Worked step");
  await page.getByRole("radio", { name: "Type your own" }).check();
  await lab.field("Layer 1 biases").fill("7 8");
  await page.goto("./#lesson=layer");
  await lab.button("Skip").click();
  await lab.field("Layer 1 biases").fill("2 1.");
  await expect(worked(lab).getByRole("status")).toContainText("Layer 1 biases");

  await lab.settled();
  await page.reload();
  await expect(lab.field("Layer 1 biases")).toHaveValue("2 1.");
  await lab.button("Leave the lesson").click();
  await lab.tab("Worked step");
  await expect(lab.field("Layer 1 biases")).toHaveValue("7 8");
});

test("a damaged place starts the lesson afresh", async ({ lab, page }) => {
  await page.goto("./#lesson=activations");
  for (const [from, to] of [
    ["}", ""],
    ['"at":0', '"at":9'],
    ["[[],[],[],[]]", "[[]]"],
    ["[[],", "[null,"],
  ]) {
    await lab.button("Linear and step").click();
    await page.waitForFunction(
      ([from, to]) => {
        const [key, text] =
          Object.entries(sessionStorage).find(([, text]) => text.includes("and step")) ?? [];
        if (key) sessionStorage.setItem(key, text.replace(from, to));
        return key;
      },
      [from, to],
    );
    await page.reload();
    await expect(lab.button("Linear and step")).toBeVisible();
  }
});

test("on a phone, a task's controls are next to the picture, and no stale advice stays", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 600 });
  await page.goto("./#lesson=features");
  await page
    .getByRole("group", { name: /^Predict/ })
    .getByRole("button", { name: "xy" })
    .click();
  const inputs = page.locator(".settings");
  await expect(inputs).toContainText("Inputs");
  expect((await inputs.boundingBox()).y).toBeLessThan((await page.locator(".results").boundingBox()).y);

  for (const name of ["x²", "y²"]) await inputs.getByRole("button", { name, exact: true }).click();
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await lab.button("Play").dispatchEvent("click");
  const advice = page.getByText("Scroll up to continue").first();
  await expect(advice).toBeVisible();
  await lab.button("Continue").click();
  await expect(page.getByText("part 2 of 2")).toBeVisible();
  await page
    .getByRole("group", { name: /^Predict/ })
    .getByRole("button", { name: "sin x" })
    .click();
  // Not waited for, since it would also go by itself.
  expect(await advice.isVisible()).toBe(false);
});

test("the browser's Back button leaves a lesson", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Lessons").click();
  await lab.button("4. Better inputs").click();
  await lab.button("Skip").click();
  await expect(page.getByText("part 2 of 2")).toBeVisible();
  await lab.button("Skip").click();
  await expect(page).toHaveURL(/#lesson=activations/);
  await page.goBack();
  await expect(page.getByRole("heading", { name: "Better inputs" })).toBeVisible();
  await page.goBack();
  await expect(lab.button("Leave the lesson")).toBeHidden();
  await expect(lab.field("Hidden size")).toHaveValue("16");
});

test("an outcome quotes a score only while the screen shows it", async ({ lab, page }) => {
  await lab.open("./#lesson=neuron");
  await lab.button("Skip").click();
  await lab.button("The two sides swap").click();
  const setWeights = async (value: number) => {
    for (const name of ["Weight from x", "Weight from y"]) await lab.type(name, value);
  };
  await setWeights(1);
  await expect(outcome(lab)).toContainText("That is 100.0%");
  await setWeights(-1);
  await expect(outcome(lab)).toContainText(/Goal reached.*The numbers have changed.*Changing every sign/);
  await expect(outcome(lab)).not.toContainText("%");
  await setWeights(2);
  await expect(outcome(lab)).toContainText("That is 100.0%");

  await page.goto("./#lesson=loss");
  await expect(worked(lab)).toContainText("error");
  await expect(page.getByRole("radio", { name: "Type your own" })).toHaveCount(0);
});

test("a worked example's goal and outcome count only its own numbers", async ({ lab, page }) => {
  await page.goto("./#lesson=backpropagation");
  await lab.button("Above ½").click();
  const typeInputs = async () => {
    await page.getByRole("combobox", { name: "Stage", exact: true }).selectOption("numbers");
    await lab.field("Inputs").fill("1 2");
  };
  await typeInputs();
  await walkTo(lab, "loss");
  await expect(worked(lab).locator(".result")).toBeVisible();
  await expect(outcome(lab)).toBeEmpty();
  await lab.button("Put them back").click();
  await expect(outcome(lab)).toContainText("0.298371");
  await typeInputs();
  await expect(outcome(lab)).toContainText("The numbers have changed");
  await expect(outcome(lab)).not.toContainText("0.298371");
});

test("on a phone, the curves that a task points at are in view while its run lasts", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 640 });
  for (const [slug, guess, start] of [
    ["optimizers", "0.01", "Run Rate 0.01"],
    ["overfitting", "Fall, then rise", "Play"],
  ]) {
    await page.goto(`./#lesson=${slug}`);
    await lab.button(guess).click();
    await lab.button(start).click();
    await expect(page.locator(".curves")).toBeInViewport({ ratio: 0.99 });
  }
});
