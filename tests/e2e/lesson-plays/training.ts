// The lessons that train networks, and what they claim about the results.

import { expect, type Lab } from "../support/lab.ts";
import {
  expectOutcome,
  nnfs,
  numbersIn,
  outcome,
  type Plays,
  playAtMax,
  reaches,
  runTo,
  toNumber,
  trials,
} from "../support/lessons.ts";

const ONE_IN_THREE = 33.3;

const accuracy = (lab: Lab) => lab.number("Training accuracy");

async function playToGoal(lab: Lab) {
  await playAtMax(lab);
  await expectOutcome(lab, "Goal reached");
}

function expectRising(values: number[], byAtLeast: number) {
  for (let at = 1; at < values.length; at++)
    expect(values[at] - values[at - 1], `${values}`).toBeGreaterThan(byAtLeast);
}

export const TRAINING: Plays = {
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
    playAtMax,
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
      await playAtMax(lab);
      await expect(lab.page.locator(".status-line")).toContainText("validation loss was lowest");
      await lab.settled();
      const atBest = await losses();
      await lab.button("Play").click();
      await expectOutcome(lab, "Goal reached");
      const smallerRise = async () => Math.min(...(await losses()).map((loss, at) => loss - atBest[at]));
      await expect.poll(smallerRise).toBeGreaterThan(0.3);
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
      await playToGoal(lab);
      await lab.settled();
      expect(await lab.number("Test accuracy")).toBeGreaterThan(80);
    },
    async (lab) => {
      const [[fewest], tested] = await trials(lab);
      expect(fewest).toBe(100);
      expectRising(tested, 5);
    },
  ],
  patterns: [playToGoal, playToGoal],
  convolution: [
    async (lab) => {
      await playAtMax(lab);
      await expect.poll(() => lab.epochs()).toBe(2);
      await lab.slider("Shift").press("End");
      await expectOutcome(lab, "Goal reached");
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
