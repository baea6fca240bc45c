// The page as a beginner, a teacher and a student use it.

import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { writer } from "../../www/views/worked-step/math.tsx";
import { expect, type Lab, test } from "./support/lab.ts";
import { downloaded, openFile, sharedLink, trainOnTable } from "./support/sharing.ts";

/** How far an element's content runs past its width and its height. */
const hiddenPart = (locator) =>
  locator.evaluate((box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]);

/** The link to an exercise that shows Play and these parts. */
async function exercise(lab: Lab, parts: string[]) {
  await lab.button("Share").click();
  await lab.page.getByRole("radio", { name: "For teachers" }).check();
  await lab.button("Only Play").click();
  for (const name of parts) await lab.page.getByRole("checkbox", { name, exact: true }).check();
  await lab.field("Instructions").fill("When does the test loss start to rise?");
  // Only the last link made holds the instructions.
  await expect(lab.page.getByText(/It holds .*instructions/)).toBeVisible();
  return sharedLink(lab);
}

test.describe("a beginner on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("is told what to try, and sees the picture, the slider and the scores together", async ({
    lab,
    page,
  }) => {
    await lab.open();
    await expect(page.locator(".hint")).toContainText("Drag Hidden size");
    for (const part of [".plot", ".hint", ".main-sliders", ".scores"])
      await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    await lab.slider("Hidden size").tap({ position: { x: 2, y: 14 } });
    await expect(page.locator(".hint")).toBeHidden();
    await expect(page.locator(".peek")).toBeHidden();
    await lab.button("Undo").tap();
    await lab.button("take a lesson").tap();
    await expect(page.getByRole("heading", { name: "One neuron draws a line" })).toBeVisible();
  });

  test("sees what the controls far below the picture do", async ({ lab, page }) => {
    await lab.open();
    await lab.button("Moons").tap();
    await expect(page.locator(".plot")).toBeInViewport({ ratio: 0.99 });

    await page.getByText("Classes, noise and more").tap();
    const colors = () =>
      page
        .locator(".peek")
        .evaluate((peek) => new Set(peek.getContext("2d").getImageData(0, 0, 99, 99).data).size);
    // The copy stays only for a moment, so each try makes a change of its own.
    let x = 0;
    const colorsAfterChange = async () => {
      x += 12;
      await lab.slider("Noise").tap({ position: { x, y: 14 } });
      return colors();
    };
    await expect.poll(colorsAfterChange).toBeGreaterThan(20);
    await expect(page.locator(".peek")).toBeHidden();

    await lab.button("Export").tap();
    await expect(page.getByRole("button", { name: "Predictions (CSV)" })).toBeInViewport({ ratio: 0.99 });
    await page.keyboard.press("Escape");
    await lab.button("Open").tap();
    await page.getByRole("button", { name: "Default spiral" }).tap();
    await expect(page.locator(".plot")).toBeInViewport({ ratio: 0.99 });
  });

  test("can read the names of ten classes", async ({ lab, page }) => {
    await lab.open();
    await lab.type("Classes", 10);
    await expect
      .poll(async () => (await hiddenPart(page.locator(".output-name").getByText("Class 10")))[0])
      .toBe(0);
  });
});

test("on a small phone, a beginner sees the picture, the slider and the accuracy together", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await lab.open();
  for (const part of [page.locator(".plot"), lab.slider("Hidden size"), lab.readout("Training accuracy")])
    await expect(part).toBeInViewport({ ratio: 0.99 });
  // The hint goes, and the slider must stay under the finger.
  const before = await lab.slider("Hidden size").boundingBox();
  await lab.slider("Hidden size").press("Home");
  await expect(page.locator(".hint")).toBeHidden();
  expect(await lab.slider("Hidden size").boundingBox()).toEqual(before);
});

test.describe("a teacher", () => {
  test("shows overfitting with three controls, on a projector or in a frame", async ({ lab, page }) => {
    await lab.open();
    const link = await exercise(lab, ["Hidden size", "L1 and L2", "Reset"]);
    const shown = await page.context().newPage();
    await shown.goto(link);
    await expect(shown.getByRole("slider", { name: "L2 penalty" })).toBeInViewport();
    await expect(shown.locator(".settings summary, .toast, .hint")).toHaveCount(0);
    // The first two are common projectors at 200% zoom; the last is a frame in a course page.
    for (const [width, height] of [
      [683, 384],
      [960, 540],
      [1024, 768],
      [760, 720],
    ]) {
      await shown.setViewportSize({ width, height });
      for (const part of [shown.locator(".plot"), shown.getByLabel("Test loss"), shown.locator(".curves")])
        await expect(part).toBeInViewport({ ratio: 0.95 });
      for (const box of await shown.locator("html, .scores th, .scores td, .instructions").all())
        await expect.poll(async () => (await hiddenPart(box))[0]).toBe(0);
    }
  });

  test("hides controls, and the Network tab does not offer them", async ({ lab, page }) => {
    await lab.open();
    await page.goto(await exercise(lab, ["Network tab"]));
    await page.keyboard.press("Escape");
    await expect(page.locator(".instructions")).toBeVisible();
    const tab = page.getByRole("tabpanel");
    await expect(tab.getByRole("button", { name: /Add|Remove|x²/ })).toHaveCount(0);
    await tab.getByRole("button", { name: "Layer 1: 16" }).click();
    await expect(page.locator(".network-editor")).toBeVisible();
    await expect(
      tab.getByRole("combobox").or(tab.getByRole("slider", { name: /size|neurons/i })),
    ).toHaveCount(0);
  });

  test("shows the test points without the picture moving", async ({ lab, page }) => {
    await lab.open();
    const before = await page.locator(".plot").boundingBox();
    await lab.button("Show").click();
    await page.getByRole("switch", { name: "Test points" }).check();
    await lab.settled();
    expect(await page.locator(".plot").boundingBox()).toEqual(before);
  });
});

test.describe("a student", () => {
  test("sees a worked number rounded once", () => {
    expect(writer(4)(-0.829449, 1)).toBe("−0.8294");
    // A difference of numbers near 1 has five decimals to give.
    expect(writer(4)(0.00012345, 1)).toBe("0.00012");
  });

  test("hands in a picture and a script of one network, named for its step", async ({ lab, page }, info) => {
    await lab.open();
    await trainOnTable(lab);
    await lab.type("Stop at epoch", 1e9);
    await lab.slider("Speed").press("End");
    if (await lab.button("Play").isVisible()) await lab.button("Play").click();
    await expect.poll(() => lab.number("Steps done")).toBeGreaterThan(0);

    const path = info.outputPath("file");
    const saved = await downloaded(lab, "Save", path);
    expect(saved).toBe(
      `pets-step-${/progress\W+step\W+(\d+)/.exec(readFileSync(path, "latin1"))[1]}.safetensors`,
    );
    await expect(lab.button("Pause")).toBeVisible();

    const names = [];
    for (const name of ["Picture (PNG)", "Python script"]) {
      await lab.button("Export").click();
      const [file] = await Promise.all([
        page.waitForEvent("download"),
        page.getByRole("button", { name }).click(),
      ]);
      names.push(file.suggestedFilename());
    }
    const step = await lab.number("Steps done");
    expect(names).toEqual([`pets-step-${step}.png`, `pets_step_${step}.py`]);
  });

  test("looks inside a network with 1,999 inputs", async ({ lab, page }) => {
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

  test("sees the whole confusion matrix of ten classes", async ({ lab, page }) => {
    await lab.open();
    await lab.type("Classes", 10);
    await page.getByRole("radio", { name: "Confusion matrix" }).check();
    await expect(page.locator(".confusion tbody tr")).toHaveCount(20);
    await expect.poll(() => hiddenPart(page.locator(".confusions"))).toEqual([0, 0]);
    await expect.poll(() => hiddenPart(page.locator("html"))).toEqual([0, 0]);
  });
});
