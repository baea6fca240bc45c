import { expectAccessible } from "./support/axe.ts";
import { openDigits } from "./support/images.ts";
import { expect, type Lab, test } from "./support/lab.ts";

test.beforeEach(async ({ lab }) => {
  await lab.open();
  await openDigits(lab);
});

const mapsOf = (lab: Lab, layer: number) =>
  lab.page.getByRole("group", { name: `Layer ${layer}`, exact: true }).getByRole("button");
const caption = (lab: Lab) => lab.page.locator(".image-network-head p");

test("layers and filters can be added to a network for images, and removed", async ({ lab, page }) => {
  await expect(mapsOf(lab, 1)).toHaveCount(32);
  // Both at once, so that the pool is added before the page has heard of the convolution.
  await page
    .getByRole("button", { name: /^(Convolution|Average pool)$/ })
    .evaluateAll((both: HTMLElement[]) => both.map((button) => button.click()));
  await expect(page.getByText("Layer 1 8 filters of 3 × 3, maps of 28 × 28")).toBeVisible();
  await expect(page.getByText("Layer 2 Average pool of 2 × 2, maps of 14 × 14")).toBeVisible();
  await lab.button("Add a filter to layer 1").click();
  await expect(mapsOf(lab, 2)).toHaveCount(9);
  await lab.tab("Inside");
  await page.getByRole("radio", { name: "Signals" }).check();
  await expect(page.getByRole("row", { name: /^Layer 2/ })).toContainText("no weights");
  await lab.tab("Network");
  await lab.button("Edit layer 1").click();
  await lab.type("Kernel", 7);
  await expect(page.getByText("9 filters of 7 × 7, maps of 24 × 24")).toBeVisible();
  await lab.button("Remove this layer").click();
  await expect(mapsOf(lab, 1)).toHaveCount(1);
});

test("a cell shows the patch that it sees, and follows its filter's numbers", async ({ lab, page }) => {
  await lab.button("Add convolution").click();
  await lab.settled();
  await lab.button("Layer 2, map 3").hover({ position: { x: 3, y: 3 } });
  await expect(caption(lab)).toContainText(/Layer 2, map 3, row 1, column 1: .* 6 × 6 pixels/);
  await expect(page.locator(".image-network .outline")).toHaveCount(3);
  await page.mouse.move(0, 0);

  await lab.button("Layer 1, filter 1").press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(caption(lab)).toContainText("Layer 1, map 2");
  const picker = page.getByRole("button", { name: /^Map 2, row/ });
  await lab.settled();
  await picker.click({ position: { x: 1, y: 1 } });
  await picker.press("ArrowRight");
  // The corner of the image is black, so the cell's value is its bias.
  await lab.type("Bias", "3/4");
  await expect(caption(lab)).toContainText("row 1, column 2: 0.75.");
  await lab.type("Weight in row 2, column 3", -2);
  await expectAccessible(page, ".tabs");

  await lab.button("Follow this cell").click();
  await lab.settled();
  await lab.button("Next").click();
  await expect(page.getByRole("table", { name: "Filter w" }).getByRole("cell").nth(7)).toHaveText("−2");
  await lab.button("Next").click();
  await expect(page.locator(".result").first()).toHaveText("0.75");
});

test("the worked step follows a cell through its pool and back", async ({ lab, page }) => {
  await lab.tab("Worked step");
  await lab.button("Use convolution").click();
  await lab.settled();
  const results: string[] = [];
  for (const stage of [
    "Patch times filter",
    "Sum and activation",
    "The pool",
    "Back through the pool",
    "Back through the cell",
    "The filter's gradient",
  ]) {
    await lab.button("Next").click();
    results.push(await page.getByRole("region", { name: stage }).locator(".result").first().innerText());
  }
  // The first cell shown is the largest of its block, and its ReLU is on.
  const [, sum, pooled, arriving, delta] = results;
  expect([pooled, delta]).toEqual([sum, arriving]);
  expect(results).not.toContain("0");
  await expectAccessible(page, ".tabs");
});
