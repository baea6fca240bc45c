// What the tests of sweeps share.

import { expect, type Lab } from "./lab.ts";
import { layersOf, OPENING } from "./opening.ts";
import { newTrainer } from "./saved.ts";

export const cells = (lab: Lab) => lab.page.locator("button.sweep-cell");
export const finished = (lab: Lab) =>
  expect(lab.page.getByText(/^Finished:/)).toBeVisible({ timeout: 50_000 });
export const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

export async function startSweep(lab: Lab, steps: number) {
  await lab.tab("Sweep");
  await lab.type("Steps per network", steps);
  await lab.button("Run sweep").click();
}

/** Checks every cell of the default grid against its settings trained alone. */
export async function expectTrueScores(lab: Lab, steps: number) {
  const labels = await cells(lab).evaluateAll((all) => all.map((cell) => cell.ariaLabel));
  expect(labels).toHaveLength(96);
  for (const label of labels) {
    const [size, learning_rate] = label.match(/[\d.]+/g).map(Number);
    const alone = await newTrainer({ ...OPENING, hidden: layersOf(size), learning_rate });
    alone.step(steps);
    expect(label).toContain(`test accuracy ${percent(alone.metrics().test.accuracy)} after ${steps} steps`);
  }
}
