// What a class sees of an exercise that hides most of the page.

import { expect, type Lab, test } from "./support/lab.ts";
import { hiddenPart } from "./support/overflow.ts";
import { sharedLink } from "./support/sharing.ts";

/** The link to an exercise that shows Play and these parts. */
async function exercise(lab: Lab, parts: string[]) {
  await lab.button("Share").click();
  await lab.page.getByRole("radio", { name: "For teachers" }).check();
  await lab.page.getByRole("radio", { name: "Only Play" }).check();
  await lab.page.getByText("Choose each control").click();
  for (const name of parts) await lab.page.getByRole("checkbox", { name, exact: true }).check();
  await lab.field("Instructions").fill("When does the test loss start to rise?");
  // Only the last link made holds the instructions.
  await expect(lab.page.getByText(/It holds .*instructions/)).toBeVisible();
  return sharedLink(lab);
}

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
