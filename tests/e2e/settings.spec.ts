// The sliders and the other settings.

import { init, Trainer } from "spiral-lab";
import { expect, test } from "./support/lab.ts";
import { layersOf, OPENING } from "./support/opening.ts";

test.beforeAll(() => init());

const parameters = (lab) => lab.page.locator(".facts dd").first();

/** Presses a slider's thumb and drags it through places from 0 to 1, without letting go. */
async function drag(lab, name, places) {
  await lab.slider(name).scrollIntoViewIfNeeded();
  const box = await lab.slider(name).boundingBox();
  const at = (place) => [box.x + 9 + place * (box.width - 18), box.y + box.height / 2];
  await lab.page.mouse.move(...at(Number(await lab.slider(name).inputValue()) / 1000));
  await lab.page.mouse.down();
  for (const place of places) await lab.page.mouse.move(...at(place), { steps: 8 });
}

test("a wider layer changes nothing at first, and the run goes on", async ({ lab }) => {
  await lab.open();
  await lab.trainTo(300);
  const before = await lab.picture();
  await lab.type("Hidden size", 40);
  await expect(parameters(lab)).toHaveText("1,883");
  await lab.settled();
  await expect.poll(() => lab.picture()).toBe(before);
  await expect(lab.readout("Steps done")).toHaveText("300");
});

test("one drag from 16 to 1 and back loses nothing", async ({ lab, page }) => {
  await lab.open();
  await lab.trainTo(500);
  const [picture, accuracy] = [await lab.picture(), await lab.number("Training accuracy")];
  await drag(lab, "Hidden size", [0]);
  await expect(parameters(lab)).toHaveText("11");
  await expect.poll(() => lab.number("Training accuracy")).toBeLessThan(accuracy - 20);
  const box = await lab.slider("Hidden size").boundingBox();
  await page.mouse.move(box.x + 9 + (4 / 9) * (box.width - 18), box.y + 5, { steps: 8 });
  await page.mouse.up();
  await expect(parameters(lab)).toHaveText("371");
  await lab.settled();
  await expect.poll(() => lab.picture()).toBe(picture);
});

test("both sliders are logarithmic and reach their ends by mouse and by key", async ({ lab, page }) => {
  await lab.open();
  await drag(lab, "Learning rate", [5 / 6]);
  await expect.poll(async () => Number(await lab.field("Learning rate").inputValue())).toBeCloseTo(1, 0);
  await page.mouse.up();
  for (const [name, key, value] of [
    ["Learning rate", "Home", "0.00001"],
    ["Learning rate", "End", "10"],
    ["Hidden size", "End", "512"],
    ["Hidden size", "Home", "1"],
    ["Hidden size", "ArrowRight", "2"],
    ["Hidden size", "ArrowRight", "3"],
  ]) {
    await lab.slider(name).press(key);
    await expect(lab.field(name)).toHaveValue(value);
  }
});

test("a new learning rate acts on the very next step", async ({ lab }) => {
  const trainer = new Trainer(OPENING);
  trainer.step(50);
  trainer.configure({ learning_rate: 1 });
  trainer.step();
  await lab.open();
  await lab.trainTo(50);
  await lab.type("Learning rate", 1);
  await lab.button("Step").click();
  await expect(lab.readout("Training loss")).toHaveText(trainer.metrics().train.loss.toFixed(3));
});

test("Restart on change starts each change afresh", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Step").click();
  await page.getByRole("switch", { name: "Restart on change" }).check();
  await lab.type("Hidden size", 5);
  await expect(lab.readout("Steps done")).toHaveText("0");
  const { loss } = new Trainer({ ...OPENING, hidden: layersOf(5) }).metrics().train;
  await expect(lab.readout("Training loss")).toHaveText(loss.toFixed(3));
});

test("a typed value out of range names the range and changes nothing", async ({ lab, page }) => {
  await lab.open();
  for (const text of ["513", "0", "2.5", "many"]) {
    await lab.type("Hidden size", text);
    await expect(page.getByRole("alert")).toContainText(`whole number from 1 to 512, not “${text}”`);
    await expect(lab.field("Hidden size")).toHaveValue("16");
  }
  // Only a share is typed as a percentage: this must not become a rate of 1.
  await lab.type("Learning rate", "1%");
  await expect(page.getByRole("alert")).toContainText("not “1%”");
});

test("every setting on the page reaches the engine", async ({ lab, page }) => {
  await lab.open();
  await page.getByRole("switch", { name: "Restart on change" }).check();
  await lab.choose("Optimizer", "AdamW");
  await lab.choose("Activation", "Tanh");
  await lab.choose("Starting weights", "Uniform");
  await lab.choose("Loss", "Half squared error");
  await lab.choose("Output", "Tanh");
  await lab.choose("Biases", "One per layer");
  await lab.button("xy").click();
  const typed = {
    Classes: 4,
    Noise: 0.1,
    Turns: 1.5,
    Points: 800,
    "Used for training": "75%",
    "Wrong labels": 5,
    "Hidden layers": 3,
    Scale: 0.7,
    "Starting bias": 0.2,
    "Batch size": 64,
    "L2 penalty": "1e-3",
    "L1 penalty": 0.0002,
    Dropout: 10,
    "Rate decay": 0.01,
    "β₁": 0.8,
    "β₂": 0.99,
    Epsilon: 0.001,
    "Weight decay": 0.1,
  };
  for (const [name, value] of Object.entries(typed)) await lab.type(name, value);
  await page.getByRole("switch", { name: "Shuffle every epoch" }).uncheck();
  await expect(page.getByText("600 for training, 200 for testing")).toBeVisible();
  await lab.trainTo(30);

  const trainer = new Trainer({
    weights_seed: 0,
    data: {
      kind: "even_spiral",
      classes: 4,
      noise: 0.1,
      turns: 1.5,
      points: 150,
      train_share: 0.75,
      wrong_labels: 0.05,
    },
    features: ["x", "y", "xy"],
    hidden: Array(3).fill({ activation: "tanh" }),
    init: { kind: "uniform", scale: 0.7, bias: 0.2 },
    optimizer: { kind: "adamw", beta1: 0.8, beta2: 0.99, epsilon: 0.001, weight_decay: 0.1 },
    ...{ loss: "half_squared_error", output: { activation: "tanh" }, bias: "shared" },
    ...{ batch_size: 64, shuffle: false, l2: 0.001, l1: 0.0002, dropout: 0.1, decay: 0.01 },
  });
  trainer.step(300);
  const { train, test: held, penalty } = trainer.metrics();
  await expect(lab.readout("Training loss")).toHaveText(train.loss.toFixed(3));
  await expect(lab.readout("Test loss")).toHaveText(held.loss.toFixed(3));
  await expect(page.locator(".facts dd").last()).toHaveText(penalty.toFixed(3));
});

test("the training share divides the points without changing their number", async ({ lab, page }) => {
  await lab.open();
  await lab.type("Points", 200);
  await expect(page.getByText("99 for training, 99 for testing")).toBeVisible();
  for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowLeft", "End", "PageDown"]) {
    const before = await lab.field("Used for training").inputValue();
    await lab.slider("Used for training").press(key);
    await expect(lab.field("Used for training")).not.toHaveValue(before);
    await expect(lab.field("Points")).toHaveValue("198");
  }
  await lab.type("Used for training", "1/2");
  await expect(page.getByText("99 for training, 99 for testing")).toBeVisible();
});

test("the data tiles are grouped by task, and the first leads back to the opening", async ({ lab, page }) => {
  await lab.open();
  await expect(page.getByRole("group", { name: "Regression" }).getByRole("button")).toHaveCount(3);
  const { loss } = new Trainer(OPENING).metrics().train;
  await lab.button("Noisy spiral").click();
  await expect(page.getByRole("img", { name: /Noisy spiral: 300 training points/ })).toBeVisible();
  await lab.button("Clean spiral").click();
  await expect(lab.readout("Training loss")).toHaveText(loss.toFixed(3));
  await expect(page.locator(".hint")).toBeVisible();
});

test("the sine is drawn as a curve and scored by R²", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Sine curve").click();
  await expect(page.locator("canvas.curve")).toBeVisible();
  const flat = await lab.picture("curve");
  await lab.trainTo(1000);
  await expect.poll(() => lab.number("Test R²")).toBeGreaterThan(0.9);
  await expect.poll(() => lab.picture("curve")).not.toBe(flat);
});

test("the page says that the step activation has no gradient", async ({ lab, page }) => {
  await lab.open();
  await lab.choose("Activation", "Step");
  await expect(page.locator(".status-line")).toContainText("no gradient");
});

test("with 100,000 points, the scores of a paused run are those of all of them", async ({ lab }) => {
  await lab.open();
  await lab.type("Points", "100,000");
  await lab.button("Reset").click();
  const { train } = new Trainer({ ...OPENING, data: { ...OPENING.data, points: 16_667 } }).metrics();
  await expect(lab.page.getByText("2,000 of 50,001 drawn")).toBeVisible();
  await expect(lab.readout("Training accuracy")).toHaveText(`${(100 * train.accuracy).toFixed(1)}%`);
});

test("a slow network changes between numbers and classes without drawing one as the other", async ({
  lab,
}) => {
  await lab.open();
  await lab.type("Hidden layers", 4);
  await lab.type("Hidden size", 512);
  for (const name of ["Hills", "Noisy spiral", "Slope", "Moons"]) {
    const dots = await lab.picture("dots");
    await lab.button(name).click();
    await expect(lab.page.locator(".section-value")).toHaveText(name);
    await expect.poll(() => lab.picture("dots")).not.toBe(dots);
    await lab.settled();
  }
  await expect(lab.readout("Training accuracy")).toBeVisible();
});
