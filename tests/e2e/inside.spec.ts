import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { expect, type Lab, test } from "./support/lab.ts";
import { openSettings } from "./support/opening.ts";

const VIEWS = ["Untangling", "Creases", "Landscape", "Signals"];
const show = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();

async function openInside(lab: Lab, view: string, epochs = 0) {
  await openSettings(lab);
  if (epochs > 0) await lab.trainTo(epochs);
  await lab.tab("Inside");
  await show(lab.page, view);
}

/** How many of a canvas's pixels are drawn on. */
function ink(page: Page, name: string) {
  return page.locator(`canvas.${name}`).evaluate((canvas: HTMLCanvasElement) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((value, index) => index % 4 === 3 && value > 0).length;
  });
}

/** The distance between the middles of the blue and the orange dots, as a share of the picture's height. */
function classGap(page: Page) {
  return page.locator("canvas.untangling").evaluate((canvas: HTMLCanvasElement) => {
    const { width, height } = canvas;
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, width, height).data.buffer);
    const [blue, orange] = [0xffc07f0f, 0xff0095e6].map((color) => {
      const found = [...pixels.keys()].filter((index) => pixels[index] === color);
      const mean = (of: (index: number) => number) =>
        found.reduce((sum, at) => sum + of(at), 0) / found.length;
      return [mean((index) => index % width), mean((index) => index / width)];
    });
    return Math.hypot(blue[0] - orange[0], blue[1] - orange[1]) / height;
  });
}

test("the slider pulls the classes apart, but only once the network has learned", async ({ lab, page }) => {
  await openInside(lab, "Untangling", 800);
  await lab.slider("Stage").press("Home");
  await expect(lab.slider("Stage")).toHaveAttribute("aria-valuetext", "Input");
  await expect.poll(() => classGap(page)).toBeLessThan(0.15);
  await lab.button("Tour the layers").click();
  await expect(lab.slider("Stage")).toHaveAttribute("aria-valuetext", "Output");
  await expect.poll(() => classGap(page)).toBeGreaterThan(0.4);
  await lab.slider("Timeline").press("Home");
  await expect.poll(() => classGap(page)).toBeLessThan(0.15);
});

test("creases lie over the big picture, by layer, for as long as they are wanted", async ({ lab, page }) => {
  await openInside(lab, "Creases", 200);
  await expect.poll(() => ink(page, "creases")).toBeGreaterThan(5000);
  await lab.settled();
  const both = await ink(page, "creases");
  await lab.button("Creases of layer 1").click();
  await expect.poll(() => ink(page, "creases")).toBeLessThan(0.8 * both);
  await lab.settled();
  const trained = await lab.picture("creases");
  await lab.slider("Timeline").press("Home");
  await expect.poll(() => lab.picture("creases")).not.toBe(trained);

  await show(page, "Signals");
  await expect(page.locator("canvas.creases")).toHaveCount(0);
  await show(page, "Creases");
  await page.getByRole("switch", { name: "Keep on the big picture" }).check();
  await lab.tab("Network");
  await expect.poll(() => ink(page, "creases")).toBeGreaterThan(2000);
  await lab.choose("Activation", "Linear");
  await expect.poll(() => ink(page, "creases")).toBe(0);
});

test("the landscape's floor is the run's loss, and its path follows timeline and edits", async ({
  lab,
  page,
}) => {
  await openInside(lab, "Landscape", 512);
  const map = page.locator("canvas.landscape");
  await lab.settled();
  await expect(map).toHaveAttribute("aria-busy", "false");
  await expect(map).toHaveAccessibleName(/from step 0 to 512/);
  const floor = Number(await page.locator(".landscape-key .low").innerText());
  expect(Math.abs(floor / (await lab.number("Training loss")) - 1)).toBeLessThan(0.15);

  const [ground, path] = [await lab.picture("landscape"), await lab.picture("trajectory")];
  await lab.slider("Timeline").press("PageDown");
  await expect.poll(() => lab.picture("trajectory")).not.toBe(path);
  await expect.poll(() => lab.picture("landscape")).toBe(ground);

  await lab.slider("Timeline").press("End");
  await expect.poll(() => lab.number("Steps done")).toBe(512);
  await lab.type("Hidden size", 6);
  await lab.trainTo(600);
  await expect(map).toHaveAccessibleName(/from step 512 to 600/);
});

test("the signals show dead layers and vanishing gradients", async ({ lab, page }) => {
  await openInside(lab, "Signals");
  const gradients = async () =>
    (await page.locator(".gradient-size").allInnerTexts()).map((text) => Number(text.replace("−", "-")));
  await lab.type("Starting bias", -10);
  await lab.button("Reset").click();
  await expect(page.getByRole("rowheader", { name: /Layer 1.*16 of 16 dead/ })).toBeVisible();
  expect(await gradients()).toEqual([0, 0, 0]);

  await lab.type("Starting bias", 0);
  await lab.type("Hidden layers", 7);
  await lab.choose("Activation", "Sigmoid");
  await lab.button("Reset").click();
  await expect.poll(async () => (await gradients()).length).toBe(8);
  await expect
    .poll(async () => {
      const sizes = await gradients();
      return sizes[0] > 0 && sizes[0] < sizes[7] / 100;
    })
    .toBe(true);
});

test("every view is accessible, and copes with a curve and no hidden layer", async ({ lab, page }) => {
  await openInside(lab, "Untangling", 50);
  for (const view of VIEWS) {
    await show(page, view);
    await expect(page.locator(".inside .caption")).toBeVisible();
    await lab.settled();
    await expectAccessible(page, ".inside");
  }
  await lab.button("Sine curve").click();
  await lab.type("Hidden layers", 0);
  await expect(page.locator(".signals tbody tr")).toHaveCount(1);
  for (const view of VIEWS) {
    await show(page, view);
    await expect(page.locator(".inside .caption")).toBeVisible();
    await expect(page.locator(".inside")).not.toContainText(/NaN|Infinity|undefined|Measuring/);
    await expect(page.locator(".inside")).not.toContainText(/layer/i);
  }
});

test("the points rest on a layer at any depth, and a run that has blown up has no landscape", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.tab("Inside");
  for (const [depth, name] of [
    [1, "Layer 1"],
    [0, "Output"],
    [3, "Layer 1"],
  ] as const) {
    await lab.type("Hidden layers", depth);
    await expect(lab.slider("Stage")).toHaveAttribute("aria-valuetext", name);
  }
  await lab.button("Slope").click();
  await lab.choose("Optimizer", "SGD");
  await lab.type("Learning rate", 10);
  await page.getByRole("radio", { name: "Landscape" }).check();
  await lab.button("Play").click();
  await expect(page.getByText("its loss is too large to map")).toBeVisible();
  await lab.slider("Timeline").press("Home");
  await expect(page.getByText("Path of training")).toBeVisible();
});
