// Windows of every size: what is touched and what it changes are in view together.

import { expect, test } from "./support/lab.ts";

const WINDOWS = {
  "a projector": [1024, 768],
  "a small laptop at 125% zoom": [1093, 500],
  "an upright tablet": [768, 1024],
  "half a screen": [960, 1000],
  "a frame in a course page": [760, 720],
  "a phone held sideways": [844, 390],
};

for (const [name, [width, height]] of Object.entries(WINDOWS)) {
  test(`on ${name}, the picture stays in view of every control`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height });
    await lab.open();
    const plot = page.locator(".plot");
    for (const part of [plot, lab.button("Play"), lab.slider("Hidden size"), page.locator(".scores")])
      await expect(part).toBeInViewport({ ratio: 0.99 });
    expect((await plot.boundingBox()).width).toBeGreaterThan(230);

    await lab.button("Layer 2, neuron 1").hover();
    await expect(page.locator(".stage-head")).toContainText("Layer 2, neuron 1");
    await expect(plot).toBeInViewport({ ratio: 0.99 });
    await lab.button("Layer 2, neuron 1").click();
    await expect(lab.slider("Bias")).toBeInViewport();
    await expect(plot).toBeInViewport({ ratio: 0.99 });

    await lab.unfold();
    await lab.slider("Dropout").press("ArrowRight");
    await expect(plot).toBeInViewport({ ratio: 0.99 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
}

test("a notice leaves the line under the picture free", async ({ lab, page }) => {
  await lab.open();
  await lab.type("Hidden size", 0);
  for (const [width, height] of [[1366, 768], [390, 844], ...Object.values(WINDOWS)]) {
    await page.setViewportSize({ width, height });
    await expect(async () => {
      const [toast, line] = await Promise.all(
        [".toast", ".status-line"].map((part) => page.locator(part).boundingBox()),
      );
      expect(toast.y + toast.height, `${width} × ${height}`).toBeLessThan(line.y);
    }).toPass();
  }
});

test("the page brings its own font, and so does the offline file", async ({ lab, page }) => {
  const loadedFonts = () =>
    page.evaluate(() =>
      [...document.fonts].filter(({ status }) => status === "loaded").map(({ family }) => family),
    );
  await lab.open();
  await expect.poll(loadedFonts).toEqual(["Inter"]);
  await page.route("**/*.woff2", (route) => route.abort());
  await lab.open("./offline.html");
  await expect.poll(loadedFonts).toEqual(["Inter"]);
});

const overflow = (page) =>
  page.evaluate(() => [
    document.documentElement.scrollWidth - innerWidth,
    document.documentElement.scrollHeight - innerHeight,
  ]);

test("a laptop shows everything without scrolling, and the picture is the largest thing", async ({
  lab,
  page,
}) => {
  await lab.open();
  await expect.poll(() => overflow(page)).toEqual([0, 0]);
  expect(await page.locator(".rail").evaluate((rail) => rail.scrollHeight - rail.clientHeight)).toBe(0);
  await lab.settled();
  const [plot, panel] = [
    await page.locator(".plot").boundingBox(),
    await page.getByRole("tabpanel").boundingBox(),
  ];
  expect(plot.width * plot.height).toBeGreaterThan(panel.width * panel.height);
});

test.describe("at 200% zoom", () => {
  test.use({ viewport: { width: 683, height: 384 }, deviceScaleFactor: 2 });
  test("nothing runs off the side, and the picture is sharp", async ({ lab, page }) => {
    await lab.open();
    expect((await overflow(page))[0]).toBe(0);
    const sharpness = () =>
      page.locator("canvas.shading").evaluate((canvas) => canvas.width / canvas.clientWidth);
    await expect.poll(sharpness).toBe(2);
  });
});
