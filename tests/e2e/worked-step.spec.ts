// The Worked step tab, for a live run and for typed-in numbers.

import { expectAccessible } from "./support/axe.ts";
import { expect, type Lab, test } from "./support/lab.ts";
import { openSettings } from "./support/opening.ts";

const stageMenu = (lab: Lab) => lab.page.getByRole("combobox", { name: "Stage", exact: true });
const shown = (lab: Lab) => lab.page.locator(".worked-stage");
const results = (lab: Lab) => shown(lab).locator(".result");

async function open(lab: Lab, stage?: string) {
  await lab.tab("Worked step");
  await expect(shown(lab).locator(".stage-lead")).toBeVisible();
  if (stage) await stageMenu(lab).selectOption(stage);
}

/** Visits every stage by the Next button. */
async function walk(lab: Lab, check = async () => {}) {
  await lab.settled();
  await stageMenu(lab).selectOption({ index: 0 });
  for (let left = await stageMenu(lab).locator("option").count(); left > 0; left--) {
    await expect(shown(lab).locator(".stage-lead")).toBeVisible();
    expect(await shown(lab).innerText()).not.toMatch(/NaN|Infinity|undefined|null|too large|[{}⟦]/);
    await check();
    if (left > 1) await lab.button("Next").press("Enter");
  }
}

test("after Step, the weight is what was shown", async ({ lab }) => {
  await lab.open();
  await lab.type("Batch size", 50);
  await lab.type("Dropout", 20);
  await lab.type("L2 penalty", 0.01);
  await open(lab, "update");
  const line = shown(lab).locator(".with-numbers").last();
  for (const optimizer of ["Adam", "SGD", "Momentum", "AdaGrad", "RMSProp", "AdamW"]) {
    await lab.choose("Optimizer", optimizer);
    await expect(shown(lab)).toContainText(`${optimizer} moves`);
    if (optimizer === "Adam") await expect(shown(lab)).toContainText(/m and s are.*β1 = 0\.9 .*t = 1 .*ε = /);
    await lab.settled();
    const [before, after] = [await line.innerText(), await results(lab).last().innerText()];
    expect(before.split(" ")[0]).not.toBe(after);
    await lab.button(optimizer === "Adam" ? "Make this update" : "Step").click();
    await expect(line).toHaveText(new RegExp(`^${after} − `));
  }
});

test("every stage fits a phone and shows real numbers, for classes and for a curve", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await lab.open();
  await lab.trainTo(20);
  await open(lab);
  await walk(lab, async () => {
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
  await page.locator(".settings").getByLabel("Sine curve").click();
  await lab.type("Hidden layers", 0);
  await expect(stageMenu(lab).locator("option")).toHaveCount(11);
  await walk(lab);
});

test("a point is picked on the picture, and a weight in a matrix", async ({ lab, page }) => {
  await openSettings(lab);
  await open(lab);
  const ring = page.locator(".point-on-show");
  await lab.settled();
  const firstPlace = await ring.getAttribute("style");
  await lab.type("Point", 290);
  await expect(shown(lab)).toContainText("−0.8803");
  await expect(ring).not.toHaveAttribute("style", firstPlace);
  await lab.settled();
  const box = await ring.boundingBox();
  await lab.type("Point", 100);
  await expect(shown(lab)).toContainText("−0.7006");
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  await expect(lab.field("Point")).toHaveValue("290");
  await page.locator(".plot-area").press("ArrowUp");
  for (let moves = 0; moves < 5; moves++) await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(lab.field("Point")).not.toHaveValue("290");
  await lab.type("Point", 290);

  await stageMenu(lab).selectOption("gradients-1");
  const entry = shown(lab).locator(".bias-row button").nth(1);
  await lab.settled();
  const gradient = await entry.innerText();
  await entry.click();
  await stageMenu(lab).selectOption("chain");
  await expect(page.getByRole("combobox", { name: "From", exact: true })).toHaveValue("2");
  await expect(results(lab).first()).toHaveText(gradient);
  await lab.button("Next").click();
  await page.getByRole("radio", { name: "0.001" }).check();
  await expect(shown(lab)).toContainText("They agree");
});

test("a huge batch is added up in parts, and the lab still answers", async ({ lab }) => {
  await lab.open();
  await lab.type("Points", 30_000);
  // Seconds of work on the fastest machine.
  await lab.type("Hidden layers", 5);
  await lab.type("Hidden size", 512);
  await open(lab, "average");
  await expect(shown(lab)).toContainText("Adding up the batch");
  await lab.type("Batch size", 10);
  await expect(shown(lab)).toContainText("the batch's 10 points");
});

test("typed-in numbers are checked and worked through", async ({ lab, page }) => {
  await lab.open();
  await open(lab);
  await page.getByRole("radio", { name: "Type your own" }).check();
  await lab.field("Layer 2 biases").fill("7 8");
  await lab.button("Remove a layer").click();
  await lab.button("Undo the removal").click();
  await expect(lab.field("Layer 2 biases")).toHaveValue("7 8");
  await lab.button("Remove a layer").click();
  await lab.field("Inputs").fill("1 <b>2</b>");
  await expect(shown(lab).getByRole("status")).toHaveText("Inputs: “<b>2</b>” is not a number.");
  await lab.field("Inputs").fill("[1, 2]");
  await lab.field("Targets").fill("1");
  await lab.field("Layer 1 weights").fill("0.5\n0.25");
  await lab.field("Layer 1 biases").fill("1");
  await page.getByRole("combobox", { name: "Activation 1" }).selectOption("linear");
  await expect(shown(lab).getByRole("status")).toHaveText("Outputs: [2]");
  await expectAccessible(page);

  // By hand: the error is 1, so the loss is ½, and the first weight loses 0.5 × 1 × 1.
  await stageMenu(lab).selectOption("loss");
  await expect(results(lab)).toHaveText("0.5");
  await stageMenu(lab).selectOption("update");
  await expect(shown(lab).locator(".entry")).toHaveText(["0", "−0.75", "0.5"]);
  await expectAccessible(page);
});

test("the menus name the inputs that the network has now", async ({ lab, page }) => {
  await lab.open();
  await open(lab, "values-1");
  await expect(shown(lab)).toContainText(/0\.044715.*tanh form/);
  await stageMenu(lab).selectOption("sums-1");
  await lab.unfold();
  const options = page.getByRole("combobox", { name: "From", exact: true }).locator("option");
  for (const name of ["xy", "y"])
    await page.locator(".chips").getByRole("button", { name, exact: true }).click();
  await expect(options).toHaveText(["x", "xy", "bias"]);
});

async function openForm(lab: Lab) {
  await lab.tab("Worked step");
  await lab.page.getByRole("radio", { name: "Type your own" }).check();
}

test("typed-in numbers survive a reload, half typed or part of the way through", async ({ lab, page }) => {
  const reload = () => page.reload().then(() => lab.tab("Worked step"));
  await lab.open();
  await openForm(lab);
  await lab.field("Inputs").fill("[1, -");
  await reload();
  await expect(lab.field("Inputs")).toHaveValue("[1, -");
  // Past this stage, the form would vanish in the middle of typing, as soon as it made sense.
  await expect(lab.button("Next")).toBeDisabled();

  await lab.field("Inputs").fill("1/20 1/10");
  await stageMenu(lab).selectOption("update");
  await lab.button("Make this update").click();
  await expect(shown(lab)).toContainText("After 1 update, the loss is 0.280471");
  await reload();
  await expect(shown(lab)).toContainText("After 1 update, the loss is 0.280471");
});

test("damaged or full storage leaves the form working", async ({ lab, page }) => {
  await lab.open();
  await openForm(lab);
  await lab.field("Inputs").fill("1 2");
  await page.evaluate(() => {
    const [key, text] = Object.entries(sessionStorage).find(([, text]) => text.includes('"1 2"'));
    sessionStorage.setItem(key, text.replace('"0.01 0.99"', "null"));
  });
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await page.reload();
  await openForm(lab);
  await expect(lab.field("Inputs")).toHaveValue("0.05 0.1");
  await lab.field("Inputs").fill("1");
  await expect(shown(lab).getByRole("status")).toContainText("1 input arrives");
});

test("the arithmetic checks out on a calculator, also for points that are nearly perfect", async ({
  lab,
}) => {
  const calculate = (text: string) =>
    Function(`return ${text.replaceAll("−", "-").replaceAll("×", "*").replaceAll("²", "**2")}`)();
  await lab.open();
  await lab.button("Moons").click();
  await lab.trainTo(300);
  await open(lab, "chain");
  const errors = [];
  for (let point = 1; point <= 8; point++) {
    await lab.type("Point", point);
    await lab.settled();
    for (const line of await shown(lab).locator(".with-numbers").allInnerTexts()) {
      if (!/^[\d.e−×²()\s]+=[^=]+$/.test(line)) continue;
      const [worked, result] = line.split("=").map(calculate);
      expect(Math.abs(worked - result), line).toBeLessThanOrEqual(0.002 * Math.abs(result));
      if (/\s−\s/.test(line)) errors.push(Math.abs(result));
    }
  }
  expect(errors.filter((error) => error > 0 && error < 1e-4).length).toBeGreaterThan(0);
});

test("the form says when its outputs are no longer those of the typed weights", async ({ lab, page }) => {
  await lab.open();
  await open(lab);
  await page.getByRole("radio", { name: "Type your own" }).check();
  await stageMenu(lab).selectOption("update");
  await lab.button("Make this update").click();
  // Mazur's first output weight is 0.4, and 0.358916 after one update.
  const table = (name: string) => page.getByRole("table", { name }).locator(".entry").first();
  await expect(table("Weights after 1 update")).toHaveText("0.358916");
  await expect(table("Weights that update 2 will give")).toHaveText(/^0\.31/);
  await stageMenu(lab).selectOption("sums-2");
  await expect(shown(lab)).toContainText("This is update 2. It starts from the weights after 1 update.");
  await stageMenu(lab).selectOption({ index: 0 });
  await expect(page.getByText(/^Outputs after 1 update: /)).toBeInViewport();
  await lab.button("Start over").click();
  await expect(page.getByText("Outputs: [0.751365, 0.772928]")).toBeVisible();
});
