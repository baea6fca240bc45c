import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { init, write_link } from "spiral-lab";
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
  await lab.button("Share").click();
  await lab.page.getByRole("radio", { name: "For teachers" }).check();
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
  await lab.button("Share").click();
  await page.getByRole("radio", { name: "For teachers" }).check();
  await expect(lab.field("Link"), "closing the dialog loses nothing").toHaveValue(link);
  await untilStored(lab, 2);
  await page.reload();
  await lab.button("Share").click();
  await page.getByRole("radio", { name: "For teachers" }).check();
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

/** The names of the controls that go with each part. */
const CONTROLS = {
  hidden_size: /^Hidden size|a neuron (from|to)/,
  learning_rate: /^Learning rate/,
  restart: /^Restart on change/,
  dataset:
    /^((Clean|Noisy|Two-arm) spiral|Moons|Circle|XOR|Checkerboard|Two clusters|Sine curve|Slope|Hills)$/,
  own_data: /^More data/,
  classes: /^Classes/,
  noise: /^Noise/,
  points: /^Points/,
  train_share: /^(Used for training|Held out for validation)/,
  wrong_labels: /^Wrong labels/,
  new_data: /^New data/,
  features: /^[xy]$|^(Input )?([xy]²|xy|sin 6[xy])/,
  layers: /^Hidden layers|a layer$/,
  activation: /^Activation/,
  init: /^Starting|randn/,
  loss: /^Loss$/,
  bias: /^Biases/,
  optimizer: /^(Optimizer|Rate decay|β|Epsilon)/,
  batch_size: /^Batch size/,
  penalties: /^L[12] penalty/,
  dropout: /^Dropout/,
  stop_epoch: /^Stop at epoch/,
  play: /^Play$/,
  step: /^Step( makes)?$/,
  reset: /^Reset/,
  new_weights: /^New weights/,
  speed: /^Speed/,
  timeline: /^Timeline/,
  show_test: /^Test points/,
  hard_shading: /^Hard shading/,
  test_scores: /^Test (loss|accuracy)/,
  diagnoses: /^diagnosis$/,
  tab_worked_step: /^Worked step$/,
  tab_inside: /^Inside$/,
  tab_sweep: /^Sweep$/,
  lessons: /^Lessons$/,
  files: /^(Open|Save|Export|Share)$/,
};

test("each choice hides just what it names", async ({ lab, page }) => {
  await init();
  const parts = readFileSync("www/state/visibility.ts", "utf8").match(/(?<=^ {2})\w+(?=: ")/gm);
  expect([...Object.keys(CONTROLS), "tab_network", "tab_scores"].sort()).toEqual(parts.sort());
  const hide = async (part: string, data = {}) => {
    // The step activation draws a diagnosis at once.
    const settings = { hidden: [{ size: 2, activation: "step" }], data };
    await page.goto(`./${write_link(settings, { instructions: part, hidden_parts: [part] }).fragment}`);
    await expect(page.locator(".instructions > p")).toHaveText(part);
  };
  const controls = async () => {
    await lab.unfold();
    const found = page.locator(
      ":is(header, main) :is(button:not(.menu-item), input, select, .scores [aria-label], .status-line p)",
    );
    const names = await found.evaluateAll((all) =>
      all.map((each) =>
        each.matches("p")
          ? "diagnosis"
          : (each.ariaLabel ?? each.labels?.[0]?.textContent ?? each.textContent),
      ),
    );
    // What follows a colon is a value, whose wording depends on the room there is.
    return names.map((name) => name.trim().split(":")[0]);
  };
  await hide("nothing");
  await expect(page.locator(".status-line p")).toBeVisible();
  await lab.settled();
  const all = await controls();
  for (const [part, names] of Object.entries(CONTROLS)) {
    expect(all, part).toContainEqual(expect.stringMatching(names));
    await hide(part);
    await expect.poll(controls, { message: part }).toEqual(all.filter((name) => !names.test(name)));
  }
  await hide("tab_network");
  await expect(page.getByRole("tab")).toHaveText(["Worked step", "Inside", "Sweep"]);
  // Only some data has a Scores tab.
  await hide("nothing", { validation_share: 0.1 });
  await expect(page.getByRole("tab", { name: "Scores" })).toBeVisible();
  await hide("tab_scores", { validation_share: 0.1 });
  await expect(page.getByRole("tab", { name: "Scores" })).toHaveCount(0);
});
