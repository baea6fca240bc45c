// An experiment from TensorFlow Playground behaves as a worksheet's author saw it.

import { expect, test } from "./support/lab.ts";
import { savedTrainer } from "./support/saved.ts";
import { untilStored } from "./support/sharing.ts";

test("Reset draws new weights and Replay repeats them, also after a reload", async ({ lab, page }) => {
  const firstWeight = async () => (await savedTrainer(lab)).layers()[0].weights[0][0];
  await lab.open("./#dataset=xor&seed=0.5");
  const seen = [await firstWeight()];
  for (const times of [2, 3]) {
    await lab.button("Reset").click();
    await expect.poll(firstWeight).not.toBe(seen.at(-1));
    seen.push(await firstWeight());
    expect(new Set(seen).size).toBe(times);
  }
  await lab.button("Step").click();
  await untilStored(lab, 25);
  await page.reload();
  await lab.button("Replay").click();
  await expect.poll(firstWeight).toBe(seen.at(-1));
});

test("a new layer has two neurons, and noise and loss outlast a change of data", async ({ lab, page }) => {
  await lab.open("./#networkShape=&activation=sigmoid&noise=10&percTrainData=70");
  await lab.button("Add a layer").click();
  await lab.unfold();
  await expect(lab.field("Noise")).toHaveValue("10");
  await lab.type("Noise", 35);
  for (const name of ["Hills", "Two-arm spiral"]) await lab.button(name).click();
  await expect(page.getByText("350 for training, 150 for testing")).toBeVisible();
  expect((await savedTrainer(lab)).settings()).toMatchObject({
    data: { kind: "two_spirals", noise: 0.35 },
    hidden: [{ size: 2, activation: "sigmoid" }],
    loss: "half_squared_error",
    output: { activation: "tanh" },
  });
});

test("colors, speed, regularization and diagnoses are Playground's, until another experiment opens", async ({
  lab,
  page,
}) => {
  // Of the two clusters, the one at the upper right is +1.
  const colorAt = (layer: string, across: number, down: number) =>
    page.locator(`canvas.${layer}`).evaluate(
      (canvas: HTMLCanvasElement, [x, y]) => {
        const [red, green, blue] = canvas
          .getContext("2d")
          .getImageData(x * canvas.width, y * canvas.height, 1, 1).data;
        return blue > green && green > red ? "blue" : red > green && green > blue ? "orange" : "other";
      },
      [across, down],
    );
  await lab.open("./#dataset=gauss&regularization=L1&regularizationRate=0.003");
  await expect(lab.field("L1 penalty")).toHaveValue("0.003");
  await expect(lab.field("L1 penalty")).toBeInViewport();
  await expect(lab.slider("Speed")).toHaveAttribute("aria-valuetext", "30 epochs a second");
  await lab.button("Play").click();
  // At 30 steps a second, this would take 25 seconds.
  await expect.poll(() => lab.epochs()).toBeGreaterThan(30);
  await lab.button("Pause").click();
  await lab.settled();
  expect([await colorAt("shading", 0.8, 0.2), await colorAt("shading", 0.2, 0.8)]).toEqual([
    "blue",
    "orange",
  ]);
  await lab.button("Input x").hover();
  await expect.poll(() => colorAt("shading", 0.1, 0.1)).toBe("orange");
  await expect.poll(() => colorAt("shading", 0.9, 0.9)).toBe("blue");

  await lab.choose("Activation", "Step");
  await lab.settled();
  await expect(page.locator(".status-line")).toBeEmpty();
  await lab.button("Show").click();
  await page.getByRole("switch", { name: "Diagnoses" }).check();
  await expect(page.locator(".status-line")).toContainText("no gradient");

  await lab.button("Open").click();
  await page.getByRole("button", { name: "Default spiral" }).click();
  await expect(lab.button("New weights")).toBeVisible();
  await expect(lab.slider("Speed")).toHaveAttribute("aria-valuetext", "100 steps a second");
});
