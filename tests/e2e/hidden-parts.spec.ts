// What a class sees of an exercise that hides most of the page.

import { readFileSync } from "node:fs";
import { init, write_link } from "spiral-lab";
import { openTeachersForm } from "./support/homework.ts";
import { expect, type Lab, test } from "./support/lab.ts";
import { hiddenPart } from "./support/overflow.ts";
import { sharedLink } from "./support/sharing.ts";

/** The link to an exercise that shows Play and these parts. */
async function exercise(lab: Lab, parts: string[]) {
  await openTeachersForm(lab);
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
    await lab.settled();
    const before = await page.locator(".plot").boundingBox();
    await lab.button("Show").click();
    await page.getByRole("switch", { name: "Test points" }).check();
    await lab.settled();
    expect(await page.locator(".plot").boundingBox()).toEqual(before);
  });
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
