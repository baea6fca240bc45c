// Number fields, and the keys around them.

import { expect, test } from "./support/lab.ts";

test("training leaves a focused field alone, so typing replaces its number", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Output Class 1").click();
  await lab.button("Play").click();
  const trainsOn = async () => {
    const steps = await lab.number("Steps done");
    await expect.poll(() => lab.number("Steps done")).toBeGreaterThan(steps + 10);
  };
  await trainsOn();
  await lab.field("Bias").click();
  for (const digit of ["3", "4"]) {
    const held = await lab.field("Bias").inputValue();
    await trainsOn();
    await expect(lab.field("Bias")).toHaveValue(held);
    await page.keyboard.type(digit);
    await expect(lab.field("Bias")).toHaveValue(digit);
    await page.keyboard.press("Enter");
    await expect(lab.field("Bias")).toHaveValue(/^\d\.\d{3}$/);
    await trainsOn();
  }
});

test("a fraction is read, and a number with two meanings is asked about", async ({ lab, page }) => {
  await lab.open();
  await lab.type("Learning rate", "1/2");
  await expect(lab.field("Learning rate")).toHaveValue("0.5");

  await lab.button("Output Class 1").click();
  const question = page.getByRole("alertdialog", { name: "Which number is “1,574”?" });
  const ask = async () => {
    await lab.field("Bias").fill("1,574");
    await page.keyboard.press("Enter");
    await expect(question.getByRole("button")).toHaveText(["1574", "1.574"]);
  };
  await ask();
  await page.keyboard.press("Escape");
  await expect(lab.field("Bias")).toHaveValue("0.000");
  await ask();
  await lab.button("1574").click();
  await expect(lab.field("Bias")).toHaveValue("1574.000");
  await expect(question).toBeHidden();
});

test("Ctrl+Z works right after Enter, and Space after a click plays", async ({ lab, page }) => {
  await lab.open();
  await lab.field("Hidden size").fill("5");
  await page.keyboard.press("Enter");
  await expect(lab.button("Undo")).toBeEnabled();
  await page.keyboard.press("Control+z");
  await expect(lab.field("Hidden size")).toHaveValue("16");

  await lab.button("New weights").click();
  await page.keyboard.press("Space");
  await expect.poll(() => lab.number("Steps done")).toBeGreaterThan(0);
  await page.keyboard.press("Space");
  await expect(lab.button("Play")).toBeVisible();
  // A button that the keyboard has reached is pressed by Space as usual.
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Space");
  await expect(lab.readout("Steps done")).toHaveText("0");
});
