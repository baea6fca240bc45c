// The workers that paint the big picture of a large network.

import { expect, Lab, test } from "./support/lab.ts";
import { newTrainer, openTrainer, workersNamed } from "./support/saved.ts";

async function openLarge(lab: Lab, workers: number) {
  const trainer = await newTrainer({ hidden: [{ size: 110 }, { size: 110 }] });
  trainer.step(150);
  await lab.open(`./?workers=${workers}`);
  await openTrainer(lab, trainer);
  await lab.settled();
}

async function zoomedOut(lab: Lab) {
  await lab.button("Zoom out").click();
  await lab.settled();
  return lab.picture();
}

/** Zooms in and back until every painter has been asked for its band. */
async function untilAllPaint(lab: Lab, count: number) {
  await expect.poll(() => workersNamed(lab, "painter").length).toBe(count);
  const painters = workersNamed(lab, "painter");
  for (const painter of painters) {
    await painter.evaluate(() => {
      addEventListener("message", ({ data }) => {
        self.hasPainted ||= data.path?.[0] === "paint";
      });
    });
  }
  const whoHasPainted = async () => {
    for (const name of ["Zoom in", "Zoom out"]) await lab.button(name).click();
    await lab.settled();
    return Promise.all(painters.map((painter) => painter.evaluate(() => self.hasPainted)));
  };
  await expect.poll(whoHasPainted).toEqual(Array(count).fill(true));
  return painters;
}

test("painters give the picture of the training worker, also after one has died", async ({ lab, page }) => {
  const alone = new Lab(await page.context().newPage());
  await openLarge(alone, 1);
  const expected = [await zoomedOut(alone), await zoomedOut(alone)];
  expect(workersNamed(alone, "painter")).toEqual([]);
  expect(expected[0]).not.toBe(expected[1]);
  await alone.page.close();

  await openLarge(lab, 3);
  const [victim] = await untilAllPaint(lab, 3);
  expect((await zoomedOut(lab)) === expected[0], "three bands make the same picture").toBe(true);
  await victim.evaluate(() => void setTimeout(close));
  expect((await zoomedOut(lab)) === expected[1], "the training worker takes over").toBe(true);
});
