// A tab that fills the window, and views saved as pictures.

import { readFileSync } from "node:fs";
import type { Download } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { expect, type Lab, test } from "./support/lab.ts";
import { hiddenPart } from "./support/overflow.ts";

test("each tab fills the window in large type, and the diagram can still be pointed at", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.button("Show").click();
  await page.getByRole("button", { name: "Enlarge the tab" }).click();
  const panel = page.getByRole("tabpanel");
  for (const name of ["Worked step", "Inside", "Sweep", "Network"]) {
    await lab.tab(name);
    await expect(panel).toContainText(/\w+ \w+/);
    await lab.settled();
    const { width, height } = await panel.boundingBox();
    expect(width * height, name).toBeGreaterThan(0.8 * 1366 * 768);
    expect(await panel.evaluate((box) => Number.parseFloat(getComputedStyle(box).fontSize))).toBeGreaterThan(
      19,
    );
    expect(await hiddenPart(page.locator("html")), name).toEqual([0, 0]);
  }
  await lab.button("Layer 2, neuron 9").hover();
  await expect(page.locator(".network-caption")).toContainText("Layer 2, neuron 9");
  await lab.button("Step").click();
  await expect(lab.readout("Steps done")).toHaveText("1");
  await expectAccessible(page, "main");

  await page.keyboard.press("Escape");
  await expect(page.locator(".plot")).toBeInViewport({ ratio: 0.99 });
});

/** The size of a downloaded picture, and the share of it that is in color. */
async function measure(lab: Lab, download: Download) {
  return lab.page.evaluate(
    async (base64) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
      const context = new OffscreenCanvas(200, 200).getContext("2d");
      context.drawImage(image, 0, 0, 200, 200);
      const { data } = context.getImageData(0, 0, 200, 200);
      const colored = data.filter((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 12).length;
      return { shape: image.height / image.width, colored: colored / 200 ** 2 };
    },
    readFileSync(await download.path(), "base64"),
  );
}

test("a saved view has its canvases, and the part that had scrolled out of sight", async ({ lab, page }) => {
  const save = async () => {
    await lab.button("Export").click();
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "This tab (PNG)" }).click();
    return measure(lab, await download);
  };
  await lab.open();
  await lab.settled();
  expect((await save()).colored).toBeGreaterThan(0.05);

  await lab.tab("Worked step");
  await page.getByRole("combobox", { name: "Stage", exact: true }).selectOption("update");
  await expect(page.getByRole("table", { name: "will give" })).toBeAttached();
  await lab.settled();
  const [, hidden] = await hiddenPart(page.locator(".worked-stage"));
  const box = await page.getByRole("tabpanel").boundingBox();
  expect(hidden).toBeGreaterThan(20);
  expect((await save()).shape).toBeCloseTo((box.height + hidden) / box.width, 1);
  expect(await page.getByRole("tabpanel").boundingBox()).toEqual(box);
});
