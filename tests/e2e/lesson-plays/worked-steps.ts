// The lessons that walk through the Worked step tab, against the published examples.

import { expect, type Lab } from "../support/lab.ts";
import {
  expectOutcome,
  mazur,
  nnfs,
  numbersIn,
  outcome,
  type Plays,
  runTo,
  toNumber,
  trials,
  walkTo,
  worked,
} from "../support/lessons.ts";

/** The cells are these published numbers, to the digits shown. */
async function shows(lab: Lab, cells: string, published: unknown[], tolerance = 1e-6) {
  const expected = published.flat(2) as number[];
  await expect(async () => {
    const found = (await worked(lab).locator(cells).allInnerTexts()).map(toNumber);
    expect(found).toHaveLength(expected.length);
    for (const [at, value] of found.entries())
      expect(Math.abs(value - expected[at])).toBeLessThanOrEqual(tolerance);
  }).toPass({ timeout: 10_000, intervals: [20] });
}

/** The text quotes exactly these numbers, each rounded to the digits that it gives. */
async function quotes(lab: Lab, published: number[]) {
  await expectOutcome(lab, "Goal reached");
  const quoted = (await outcome(lab).locator("p").last().innerText()).match(/−?\d+\.\d+/g) ?? [];
  expect(quoted).toHaveLength(published.length);
  for (const [at, text] of quoted.entries()) {
    expect(toNumber(text)).toBe(Number(published[at].toFixed(text.split(".")[1].length)));
  }
}

const SUMS = ".result-line td";
const [single, batch, twoLayers] = nnfs.forward.cases.map(({ layers }) => layers.at(-1).outputs);

export const WORKED_STEPS: Plays = {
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
};
