// An exercise as a link, in a frame and as the offline file.

import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { openTeachersForm } from "./support/homework.ts";
import { expect, Lab, test } from "./support/lab.ts";
import {
  downloaded,
  expectSteps,
  PLAYGROUND,
  sharedLink,
  stepTimes,
  storedSteps,
  trainOnTable,
  untilStored,
} from "./support/sharing.ts";

const WORDS = '<b>Guess</b> first & "then" play.\n</script><!-- $& Größe';

async function prepareExercise(lab: Lab) {
  await lab.open();
  await stepTimes(lab, 2);
  await expectSteps(lab, 2);
  await openTeachersForm(lab);
  await lab.page.getByText("Choose each control").click();
  await lab.page.getByRole("checkbox", { name: "Learning rate" }).uncheck();
  await lab.field("Instructions").fill(WORDS);
  await expect(lab.page.getByRole("dialog")).toContainText("step 2 and instructions");
}

async function expectExercise(lab: Lab, steps: number) {
  await expectSteps(lab, steps);
  await expect(lab.page.locator(".instructions > p")).toHaveJSProperty("textContent", WORDS);
  await expect(lab.slider("Hidden size")).toBeVisible();
  await expect(lab.slider("Learning rate")).toHaveCount(0);
}

test("an exercise opens by link, starts over and can be left", async ({ lab, page }) => {
  await prepareExercise(lab);
  expect((await new AxeBuilder({ page }).include("dialog").analyze()).violations).toEqual([]);
  const link = await sharedLink(lab);
  await page.getByRole("radio", { name: "This experiment" }).check();
  await expect(page.getByRole("dialog")).toContainText("the settings and the weights at step 2,");
  await page.keyboard.press("Escape");
  await openTeachersForm(lab);
  await expect(lab.field("Link"), "closing the dialog loses nothing").toHaveValue(link);
  await untilStored(lab, 2);
  await page.reload();
  await openTeachersForm(lab);
  await expect(lab.field("Link"), "nor does a reload").toHaveValue(link);
  await lab.button("Close").click();
  await page.goto(link);
  await expect(lab.slider("Learning rate")).toHaveCount(0);
  await stepTimes(lab, 1);
  await expectExercise(lab, 3);
  await lab.button("Start over").click();
  await expectExercise(lab, 2);
  await lab.button("Leave the exercise").click();
  await expectSteps(lab, 0);
  await expect(lab.slider("Learning rate")).toBeVisible();
});

test("an embedded exercise keeps a student's work when the course page reloads", async ({ lab, page }) => {
  await prepareExercise(lab);
  await sharedLink(lab);
  const body = await lab.field("Embed code").inputValue();
  await page.route("**/course.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto("./course.html");
  const framed = new Lab(page.frameLocator("iframe"));
  await expectExercise(framed, 2);
  await stepTimes(framed, 1);
  await expect.poll(() => storedSteps(page)).toContain(3);
  await page.reload();
  await expectExercise(framed, 3);
});

test("a lesson in an embedded lab outlasts a reload, and gives the student's work back", async ({
  lab,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const body = `<iframe src="./${PLAYGROUND}" width="1300" height="720"></iframe>`;
  await page.route("**/course.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await lab.page.goto("./course.html");
  const framed = new Lab(page.frameLocator("iframe"));
  await expectSteps(framed, 0);
  await framed.type("Hidden size", 7);
  await stepTimes(framed, 1);
  await untilStored(lab, 25);
  await framed.button("Lessons").click();
  await framed.button("4. Better inputs").click();
  for (const reload of [() => page.frames()[1].evaluate(() => location.reload()), () => page.reload()]) {
    await expect(framed.button("Leave the lesson")).toBeVisible();
    await Promise.all([page.waitForEvent("framenavigated", (frame) => frame !== page.mainFrame()), reload()]);
  }
  await framed.button("Leave the lesson").click();
  await expect(framed.field("Hidden size")).toHaveValue("7");
  await expectSteps(framed, 25);
});

test("the offline file works from disk with the network off", async ({ lab, page, context }, info) => {
  await prepareExercise(lab);
  const file = info.outputPath("lab.html");
  await downloaded(lab, "Download offline file", file);
  await page.goto("about:blank");
  await context.setOffline(true);
  const fetched: string[] = [];
  context.on("request", (request) => /^(data|blob):/.test(request.url()) || fetched.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  await expectExercise(lab, 2);
  await stepTimes(lab, 1);
  await untilStored(lab, 3);
  await page.reload();
  await expectExercise(lab, 3);

  for (const name of ["Worked step", "Inside", "Sweep"]) {
    await lab.tab(name);
    await expect(page.getByRole("tabpanel")).toContainText(/\w+ \w+/);
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
  await lab.type("Steps per network", 10);
  await lab.button("Run sweep").click();
  await expect(page.getByText(/^Finished:/)).toBeVisible({ timeout: 50_000 });
  await trainOnTable(lab);

  await lab.button("Share").click();
  await sharedLink(lab);
  await page.getByRole("radio", { name: "For teachers" }).check();
  await page.getByRole("switch", { name: "Include the trained weights" }).uncheck();
  await downloaded(lab, "Download offline file", file);
  await page.reload();
  await expectExercise(lab, 0);
  await expect(page.locator(".section-value")).toContainText("pets");
  expect(new Set(fetched)).toEqual(new Set([pathToFileURL(file).href]));
});
