// A connection that drops after the page has loaded.

import { test } from "@playwright/test";
import { expect, Lab } from "./support/lab.ts";
import { finished, startSweep } from "./support/sweeps.ts";

test("a part that could not be fetched appears, styled, when the connection is back", async ({
  page,
  context,
}) => {
  const lab = new Lab(page);
  // Nothing gets fetched ahead, however slow this test is.
  await context.route(/Confusion|confusion/, (route) => route.abort());
  await lab.open();
  await page.getByRole("radio", { name: "Confusion matrix" }).check();
  await expect(page.getByRole("alert")).toContainText("needs a connection");
  await context.unrouteAll();
  await expect(page.locator(".confusions")).toHaveCSS("display", "flex");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("soon after loading, the settings, tabs and dialogs need no connection", async ({ page, context }) => {
  const lab = new Lab(page);
  const views = ["TrainingSettings", "Editor", "WorkedStepTab", "InsideTab", "SweepTab", "OpenDialog"];
  const fetched = views.map((view) => page.waitForResponse(new RegExp(`/${view}.*\\.(js|tsx)`)));
  await lab.open();
  await Promise.all(fetched);
  // The files that those import may still be on their way.
  let lastRequest = Date.now();
  page.on("request", () => {
    lastRequest = Date.now();
  });
  await expect.poll(() => Date.now() - lastRequest).toBeGreaterThan(1000);
  await context.setOffline(true);

  await lab.type("Dropout", 10);
  for (const tab of ["Worked step", "Inside", "Sweep", "Network"]) {
    await lab.tab(tab);
    await expect(page.getByRole("tabpanel").locator("> *").first()).toBeVisible();
  }
  // With every view's styles loaded, none may take over another's class.
  await lab.button("Layer 2, neuron 1").click();
  await expect(page.locator(".weights")).toHaveCSS("display", "grid");
  await lab.button("Open").click();
  await expect(page.getByRole("dialog")).toBeVisible();
});

test("a sweep that was opened without a connection works once it is back", async ({ page, context }) => {
  const lab = new Lab(page);
  await lab.open("./?workers=4");
  await context.route(/\.wasm$/, (route) => route.abort());
  await lab.tab("Sweep");
  await expect(page.getByText("Sweeps need a connection")).toBeVisible();
  await context.unrouteAll();
  await expect(page.getByText(/^96 networks, about/)).toBeVisible();
  await startSweep(lab, 2);
  await finished(lab);
});

test("an export or a lesson that could not be fetched says so plainly, and works the next time", async ({
  page,
  context,
}) => {
  const lab = new Lab(page);
  const exportPicture = async () => {
    await lab.button("Export").click();
    await page.getByRole("button", { name: /^Picture/ }).click();
  };
  const openLesson = async () => {
    await lab.button("Lessons").click();
    await lab.button("4. Better inputs").click();
  };
  await context.route(/\/(figure|features)[^/]*\.(js|ts)/, (route) => route.abort());
  await lab.open();
  for (const attempt of [exportPicture, openLesson]) {
    await attempt();
    await expect(page.getByRole("alert")).toContainText("needs a connection");
    await lab.button("Dismiss").click();
  }
  await context.unrouteAll();
  await Promise.all([page.waitForEvent("download"), exportPicture()]);
  await openLesson();
  await expect(lab.button("Leave the lesson")).toBeVisible();
});

test("the run and its Undo outlast the arrival of the rest of the engine, even a late one", async ({
  page,
  context,
}) => {
  const lab = new Lab(page);
  await context.route(/rest.*\.bin/, (route) => route.abort());
  await lab.open();
  await lab.trainTo(40);
  await lab.type("Hidden size", 5);
  await lab.trainTo(60);
  const picture = await lab.picture();
  await lab.tab("Inside");
  await page.getByRole("radio", { name: "Landscape", exact: true }).check();
  await context.unrouteAll();
  await expect(page.locator("canvas.landscape")).toHaveAccessibleName(/from step 40 to 60/);
  expect(await lab.picture()).toBe(picture);
  await lab.button("Undo").click();
  await expect(lab.field("Hidden size")).toHaveValue("16");
  await lab.trainTo(80);
});
