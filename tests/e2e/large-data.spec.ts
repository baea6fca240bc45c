// The views with very many inputs or classes.

import { expect, test } from "./support/lab.ts";
import { hiddenPart } from "./support/overflow.ts";
import { openFile } from "./support/sharing.ts";

test("every inside view draws a network with 1,999 inputs", async ({ lab, page }) => {
  const columns = [...Array(1999).keys()];
  const row = (at) => [
    ...columns.map((column) => Math.sin(at * at + at * column).toFixed(2)),
    at % 2 ? "ill" : "well",
  ];
  const lines = [
    [...columns.map((column) => `gene ${column}`), "state"],
    ...Array.from({ length: 40 }, (_, at) => row(at)),
  ];
  await lab.open();
  // At one step a second, no diagnosis takes the place of the hint.
  await lab.slider("Speed").press("Home");
  await openFile(lab, "genes.csv", Buffer.from(lines.join("\n")));
  await lab.button("Start training").click();
  await expect(page.locator(".hint")).toContainText("one slice through 1,999 inputs");
  await expect(page.locator(".output-name").last()).toHaveText("well");
  await expect.poll(async () => (await hiddenPart(page.locator(".diagram")))[0]).toBe(0);

  await lab.button("Step").click();
  await lab.tab("Inside");
  for (const name of ["Untangling", "Creases", "Landscape"]) {
    await page.getByRole("radio", { name }).check();
    const isDrawn = (canvases) =>
      canvases.some(
        (one) => new Set(one.getContext("2d").getImageData(0, 0, one.width, one.height).data).size > 20,
      );
    await expect.poll(() => page.locator(".inside canvas").evaluateAll(isDrawn), name).toBe(true);
  }
  await page.getByRole("radio", { name: "Signals" }).check();
  await expect(page.getByRole("tabpanel")).toContainText(/Layer 2.*of 16 dead/);
  await expect(page.getByRole("tabpanel")).not.toContainText(/NaN|Infinity/);
});

test("the whole confusion matrix of ten classes is on show", async ({ lab, page }) => {
  await lab.open();
  await lab.type("Classes", 10);
  await page.getByRole("radio", { name: "Confusion matrix" }).check();
  await expect(page.locator(".confusion tbody tr")).toHaveCount(20);
  await expect.poll(() => hiddenPart(page.locator(".confusions"))).toEqual([0, 0]);
  await expect.poll(() => hiddenPart(page.locator("html"))).toEqual([0, 0]);
});
