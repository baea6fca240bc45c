// Plays every lesson to its goal as a learner would, and checks what each page claims.

import { readFileSync } from "node:fs";
import { LESSONS } from "../../www/lessons/index.ts";
import { expect, type Lab, test } from "./support/lab.ts";
import { outcome, toNumber, trials, walkTo, worked } from "./support/lessons.ts";

const reference = (name: string) =>
  JSON.parse(readFileSync(new URL(`../fixtures/reference/${name}.json`, import.meta.url), "utf8"));
const [nnfs, mazur] = [reference("nnfs"), reference("backprop").cases[0]];

const numbersIn = (text: string) => (text.match(/−?\d+\.\d+/g) ?? []).map(toNumber);
const accuracy = (lab: Lab) => lab.number("Training accuracy");

async function runTo(lab: Lab, epoch: number) {
  await lab.slider("Speed").press("End");
  await lab.button("Play").click();
  await reaches(lab, epoch);
}

/** For images, whose scores take a moment to become exact. */
async function playToStop(lab: Lab) {
  await lab.slider("Speed").press("End");
  await lab.button("Play").click();
  await expect(outcome(lab)).toContainText("Goal reached");
}

async function reaches(lab: Lab, epoch: number) {
  await expect.poll(() => lab.epochs(), { intervals: [50] }).toBe(epoch);
  await lab.settled();
}

/** The cells are these published numbers, to the digits shown. */
async function shows(lab: Lab, cells: string, published: unknown[], tolerance = 1e-6) {
  const expected = published.flat(2) as number[];
  await expect(async () => {
    const found = (await worked(lab).locator(cells).allInnerTexts()).map(toNumber);
    expect(found).toHaveLength(expected.length);
    for (const [at, value] of found.entries())
      expect(Math.abs(value - expected[at])).toBeLessThanOrEqual(tolerance);
  }).toPass({ timeout: 10_000, intervals: [50] });
}

/** The text quotes exactly these numbers, each rounded to the digits that it gives. */
async function quotes(lab: Lab, published: number[]) {
  await expect(outcome(lab)).toContainText("Goal reached");
  const quoted = (await outcome(lab).locator("p").last().innerText()).match(/−?\d+\.\d+/g) ?? [];
  expect(quoted).toHaveLength(published.length);
  for (const [at, text] of quoted.entries()) {
    expect(toNumber(text)).toBe(Number(published[at].toFixed(text.split(".")[1].length)));
  }
}

function expectRising(values: number[], byAtLeast: number) {
  for (let at = 1; at < values.length; at++)
    expect(values[at] - values[at - 1], `${values}`).toBeGreaterThan(byAtLeast);
}

const SUMS = ".result-line td";
const [single, batch, twoLayers] = nnfs.forward.cases.map(({ layers }) => layers.at(-1).outputs);
const ONE_IN_THREE = 33.3;

/** For each page of each lesson: what the learner does, and the checks of what it claims. */
const PLAYS: Record<string, ((lab: Lab) => Promise<unknown>)[]> = {
  neuron: [
    (lab) => lab.slider("Bias").press("End"),
    async (lab) => {
      await lab.settled();
      const before = await accuracy(lab);
      expect(before).toBeLessThan(10);
      for (const name of ["Weight from x", "Weight from y"]) {
        await lab.type(name, -toNumber(await lab.field(name).inputValue()));
      }
      await expect.poll(() => accuracy(lab)).toBeCloseTo(100 - before, 0);
      for (const name of ["Weight from x", "Weight from y"]) await lab.type(name, 1);
    },
    async (lab) => {
      await lab.slider("Speed").press("PageUp");
      await lab.button("Play").click();
    },
  ],
  layer: [
    async (lab) => {
      await walkTo(lab, "sums-1");
      await shows(lab, SUMS, single, 0);
      await quotes(lab, single[0]);
    },
    async (lab) => {
      await lab.field("Layer 1 biases").fill("2 1.79 0.5");
      await expect(worked(lab)).toContainText("Outputs: [4.8, 0, 2.385]");
    },
  ],
  batches: [
    async (lab) => {
      await walkTo(lab, "sums-1");
      await shows(lab, SUMS, batch, 0);
      await expect(worked(lab).locator("caption").first()).toContainText("3 × 3");
      await quotes(lab, batch[0]);
    },
    async (lab) => {
      await expect(worked(lab)).toContainText("this matrix is 3 × 4");
      await lab.page.getByRole("switch", { name: "Transpose the weights" }).check();
      await quotes(lab, [batch[0][0], batch[2][2]]);
      expect(numbersIn(await worked(lab).getByRole("status").innerText())).toEqual(batch.flat());
    },
    async (lab) => {
      await walkTo(lab, "sums-2");
      await shows(lab, SUMS, twoLayers, 0);
      await quotes(lab, twoLayers[0]);
    },
  ],
  features: [
    ["xy", "x²", "y²"],
    ["x²", "xy"],
  ].map(([useless, ...right]) => async (lab) => {
    const turnOn = (name: string | RegExp) =>
      lab.page
        .getByRole("group", { name: "Inputs", exact: true })
        .last()
        .getByRole("button", { name })
        .click();
    for (const name of [useless, ...(useless === "x²" ? ["y²"] : []), /^sin.*x/]) await turnOn(name);
    await runTo(lab, 300);
    expect(await accuracy(lab)).toBeLessThan(80);
    for (const name of right) await turnOn(name);
  }),
  activations: [
    async (lab) => {
      const [[linear, step, sigmoid, relu]] = await trials(lab);
      expect(Math.max(linear, step)).toBeLessThan(50);
      expectRising([65, sigmoid, relu], 3);
    },
    async (lab) => {
      const [, [none, six]] = await trials(lab);
      expect(Math.abs(none - six)).toBeLessThan(3);
    },
  ],
  "starting-weights": [
    async (lab) => {
      const [[zeros, small]] = await trials(lab);
      expect(zeros).toBe(ONE_IN_THREE);
      expect(small).toBeGreaterThan(75);
    },
    async (lab) => {
      const [[small, he]] = await trials(lab);
      expectRising([small, 45, 85, he], 0);
      await lab.button("Run 0.1 × randn").click();
      await expect.poll(() => lab.number("Training loss")).toBeCloseTo(Math.log(3), 2);
    },
    async (lab) => {
      await runTo(lab, 1000);
      expect(await accuracy(lab)).toBe(ONE_IN_THREE);
      expect(await lab.number("Training loss")).toBeCloseTo(Math.log(3), 3);
      for (const cure of [
        () => lab.choose("Activation", "ELU"),
        () => lab.choose("Activation", "ReLU").then(() => lab.type("Starting bias", 0)),
      ]) {
        await cure();
        await reaches(lab, 1000);
        await expect.poll(() => accuracy(lab)).toBeGreaterThan(60);
      }
    },
  ],
  loss: [
    async (lab) => {
      await walkTo(lab, "loss");
      await shows(lab, ".result", [Math.log(3)], 0.002);
      await expect.poll(() => lab.number("Training loss")).toBeCloseTo(Math.log(3), 2);
      await quotes(lab, [Math.log(3), await lab.number("Training loss")]);
    },
    async (lab) => {
      await runTo(lab, 500);
      // Each class has a point at the very center, so one of them gets ⅓ at most.
      // Class 1 is on show already and so comes last: each new heading proves that the answer has arrived.
      await expect(worked(lab).locator("thead")).toHaveText("Class 1");
      for (const point of [101, 201, 1]) {
        await lab.type("Point", point);
        await expect(worked(lab).locator("thead")).toHaveText(`Class ${1 + (point - 1) / 100}`);
        if (toNumber(await worked(lab).locator(".result").innerText()) > 1) break;
      }
    },
    async (lab) => {
      const [losses, accuracies] = await trials(lab);
      expect(losses[0] / losses[1]).toBeGreaterThan(2);
      expect(Math.abs(accuracies[0] - accuracies[1])).toBeLessThan(5);
    },
  ],
  backpropagation: [
    async (lab) => {
      const { hidden_sums, hidden_activated, output_sums, outputs, total_error } = mazur.forward;
      for (const [stage, values] of Object.entries({
        "sums-1": hidden_sums,
        "values-1": hidden_activated,
        "sums-2": output_sums,
        "values-2": outputs,
      })) {
        await walkTo(lab, stage);
        await shows(lab, SUMS, values, stage === "sums-2" ? 5e-6 : 5e-7);
      }
      await walkTo(lab, "loss");
      await shows(lab, ".result", [total_error]);
      await quotes(lab, [...outputs[0], total_error]);
    },
    async (lab) => {
      const { output_weights, output_biases } = mazur.gradients;
      await walkTo(lab, "gradients-2");
      await shows(lab, ".entry", [output_weights, output_biases]);
      await quotes(lab, [
        mazur.deltas.output[0][0],
        mazur.forward.hidden_activated[0][0],
        output_weights[0][0],
      ]);
    },
    async (lab) => {
      const { hidden_weights, hidden_biases } = mazur.gradients;
      await walkTo(lab, "gradients-1");
      await shows(lab, ".entry", [hidden_weights, hidden_biases], 1e-8);
      await quotes(lab, [hidden_weights[0][0]]);
    },
    async (lab) => {
      const { output_weights, output_biases } = mazur.after_one_step.frozen.parameters;
      await walkTo(lab, "nudge");
      await expect(worked(lab)).toContainText("They agree");
      await walkTo(lab, "update");
      await shows(lab, ".entry", [output_weights, output_biases]);
      await quotes(lab, [output_weights[0][0]]);
    },
    async (lab) => {
      const { total_error } = mazur.after_one_step.frozen;
      await lab.button("Make this update").click();
      await shows(lab, ".take-step b", [total_error]);
      await quotes(lab, [total_error]);
      await lab.button("Make this update").click();
      await expect(worked(lab)).toContainText("After 2 updates");
      expect(toNumber(await worked(lab).locator(".take-step b").innerText())).toBeLessThan(
        total_error - 0.001,
      );
    },
  ],
  "batch-size": [
    async (lab) => {
      const [steps, accuracies] = await trials(lab);
      expect(steps).toEqual([200, 6000, 60_000]);
      expectRising(accuracies, 5);
    },
    async (lab) => {
      const [, [all, ten, one]] = await trials(lab);
      expectRising([one, all, ten], 5);
    },
  ],
  optimizers: [
    async (lab) => {
      const [, [low, right, high]] = await trials(lab);
      expectRising([high, 40], 0);
      expectRising([low, right], 30);
    },
    async (lab) => {
      const [, accuracies] = await trials(lab);
      for (const [at, percent] of accuracies.entries()) {
        const [low, high] = nnfs.runs[at].final_accuracy.band;
        expectRising([100 * low, percent, 100 * high], -0.01);
      }
      // Momentum ends anywhere from 69% to 96% as the rounding falls, so the lesson does not rank it.
      const [sgd, , adagrad, , ...adam] = accuracies;
      expectRising([sgd, adagrad, Math.min(...adam)], 3);
    },
  ],
  "width-and-depth": [
    async (lab) => {
      const [, accuracies] = await trials(lab);
      expect(accuracies[0]).toBeLessThan(55);
      expectRising(accuracies, 5);
    },
    async (lab) => {
      const [parameters, [wide, ...deep]] = await trials(lab);
      expect(Math.max(...parameters) / Math.min(...parameters)).toBeLessThan(1.05);
      expectRising([wide, Math.min(...deep)], 4);
    },
    async (lab) => {
      await lab.type("Hidden layers", 3);
      await lab.type("Hidden size", 8);
      await runTo(lab, 1000);
    },
  ],
  overfitting: [
    async (lab) => {
      await lab.settled();
      const first = await lab.number("Test loss");
      await runTo(lab, 1500);
      expectRising([await lab.number("Test accuracy"), await accuracy(lab)], 20);
      expectRising([first, await lab.number("Test loss")], 1);
      await lab.slider("Timeline").press("Home");
      await expect(lab.readout("Steps done")).toHaveText("0");
      await lab.slider("Timeline").press("ArrowRight");
      await expect.poll(() => lab.number("Test loss")).toBeLessThan(first);
    },
    async (lab) => {
      const [[train, ...curedTrain], [tested, ...curedTest]] = await trials(lab);
      expectRising([Math.max(...curedTrain), train], 3);
      expectRising([tested, Math.min(...curedTest)], 3);
    },
  ],
  validation: [
    async (lab) => {
      const [train, [none, some, much]] = await trials(lab);
      expectRising(train.toReversed(), 3);
      expectRising([much, none, some], 3);
    },
    async (lab) => {
      const losses = () => Promise.all(["Validation loss", "Test loss"].map((name) => lab.number(name)));
      await lab.slider("Speed").press("End");
      await lab.button("Play").click();
      await expect(lab.page.locator(".status-line")).toContainText("validation loss was lowest");
      await lab.settled();
      const atBest = await losses();
      await lab.button("Play").click();
      await expect(outcome(lab)).toContainText("Goal reached");
      for (const [at, loss] of (await losses()).entries()) expectRising([atBest[at], loss], 0.3);
    },
  ],
  "precision-and-recall": [
    async (lab) => {
      const [[guessed, trained], [none, most]] = await trials(lab);
      expectRising([94, guessed, trained], 0);
      expect(none).toBe(0);
      expect(most).toBeGreaterThan(60);
    },
    async (lab) => {
      await runTo(lab, 20);
      const precision = lab.page
        .getByRole("row", { name: /^underactive/ })
        .locator("td")
        .nth(2);
      const before = toNumber(await precision.innerText());
      await expect(outcome(lab)).not.toContainText("Goal reached");
      await lab.type("Threshold", 3);
      await expect.poll(async () => toNumber(await precision.innerText())).toBeLessThan(before - 10);
    },
    async (lab) => {
      const [precision, recall] = await trials(lab);
      expectRising(precision.toReversed(), 5);
      expectRising(recall, 5);
    },
  ],
  pixels: [
    async (lab) => {
      await playToStop(lab);
      expect(await lab.number("Test accuracy")).toBeGreaterThan(80);
    },
    async (lab) => {
      const [[fewest], tested] = await trials(lab);
      expect(fewest).toBe(100);
      expectRising(tested, 5);
    },
  ],
  patterns: [playToStop, playToStop],
  convolution: [
    async (lab) => {
      await lab.slider("Speed").press("End");
      await lab.button("Play").click();
      await expect.poll(() => lab.epochs()).toBe(2);
      await lab.slider("Shift").press("End");
      await expect(outcome(lab)).toContainText("Goal reached");
      const [centered, moved] = numbersIn(await outcome(lab).innerText());
      expectRising([40, moved, 60, 88, centered], 0);
    },
    async (lab) => {
      const [[dense, filters], tested, shifted] = await trials(lab);
      expect(filters / dense).toBeCloseTo(0.5, 1);
      expectRising(tested.slice(0, 2), 2);
      expectRising(shifted, 5);
    },
  ],
};

for (const [number, { slug, title }] of LESSONS.entries()) {
  test(`lesson ${number + 1}: ${title}`, async ({ lab, page }) => {
    const { pages } = await import(`../../www/lessons/content/${slug}.ts`);
    expect(PLAYS[slug]).toHaveLength(pages.length);
    await page.goto(`./#lesson=${slug}`);
    const panel = page.getByRole("region", { name: "Lesson", exact: true });
    for (const [at, { prediction, scene }] of pages.entries()) {
      await expect(panel).toContainText(`Lesson ${number + 1} of ${LESSONS.length} · part ${at + 1}`);
      if (prediction) await panel.getByRole("button", { name: prediction.answer, exact: true }).click();
      if (scene.homework) await expect(worked(lab)).toContainText(/\d/);
      else await expect(lab.readout("Steps done")).toHaveText("0");
      await expect(outcome(lab)).toBeEmpty();
      await PLAYS[slug][at](lab);
      await expect(outcome(lab)).toContainText(prediction ? "You predicted it" : "Goal reached");
      expect(await panel.innerText()).not.toMatch(/NaN|undefined|[{}*]/);
      await panel.getByRole("button", { name: /^(Continue|Next lesson|Finish)$/ }).click();
    }
    const next = LESSONS[number + 1];
    await expect(page).toHaveURL((url) => url.hash === (next ? `#lesson=${next.slug}` : ""));
  });
}

test("the figures that introduce a worked example are the published ones", async () => {
  const sources = { layer: nnfs.forward.cases[0], backpropagation: mazur };
  for (const [slug, source] of Object.entries(sources)) {
    const published = numbersIn(JSON.stringify(source).replaceAll("-", "−"));
    const { pages } = await import(`../../www/lessons/content/${slug}.ts`);
    const quoted = numbersIn(pages.map(({ intro, hint = "" }) => `${intro} ${hint}`).join(" "));
    expect(quoted.length).toBeGreaterThan(4);
    expect(quoted.filter((figure) => !published.some((value) => Math.abs(value - figure) < 5e-7))).toEqual(
      [],
    );
  }
});
