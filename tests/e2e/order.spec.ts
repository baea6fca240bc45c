// What the user does while something earlier is still on its way applies after it, in order.

import { expect, Lab, test } from "./support/lab.ts";
import { savedTrainer } from "./support/saved.ts";
import { expectSteps, PLAYGROUND, stepTimes, storedSteps, untilStored } from "./support/sharing.ts";
import { storedRecords } from "./support/storage.ts";

/** No worker hears from the page until `actions` are done. */
async function whileWorkersWait({ page }: Lab, actions: () => Promise<unknown>) {
  const release = await page.evaluateHandle(() => {
    const { postMessage } = Worker.prototype;
    const held: (() => void)[] = [];
    Worker.prototype.postMessage = function (...message) {
      held.push(() => postMessage.apply(this, message));
    };
    return () => {
      Worker.prototype.postMessage = postMessage;
      for (const send of held) send();
    };
  });
  await actions();
  await release.evaluate((run) => run());
}

async function enter(lab: Lab, name: string, value: number) {
  await lab.field(name).fill(String(value));
  await lab.field(name).press("Enter");
}

test("Step right after continuing an experiment steps that one, and leaves the other unlisted", async ({
  lab,
  page,
  context,
}) => {
  const earlier = new Lab(await context.newPage());
  await earlier.open();
  await stepTimes(earlier, 1);
  await untilStored(earlier, 1);
  await earlier.page.close();
  await lab.open();
  await whileWorkersWait(lab, async () => {
    await lab.button("Continue your last experiment").click();
    await stepTimes(lab, 2);
  });
  await expect.poll(async () => (await storedSteps(page)).sort()).toEqual([1, 3]);
  const listed = (await storedRecords(page, "summaries")).filter(([, { isListed }]) => isListed);
  expect(listed.map(([, { step }]) => step)).toEqual([3]);
});

test("a change made just before an opening is among the recent experiments", async ({ lab, page }) => {
  await lab.open();
  await whileWorkersWait(lab, async () => {
    await lab.button("Moons").click();
    await lab.button("Open").click();
    await page.getByRole("button", { name: /^Default spiral/ }).click();
  });
  const listed = async () => (await storedRecords(page, "summaries")).filter(([, { isListed }]) => isListed);
  await expect.poll(async () => (await listed()).map(([, { name }]) => name)).toEqual(["Moons"]);
});

test("a stop, a speed and a setting chosen while a link opens hold for its experiment", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.unfold();
  await whileWorkersWait(lab, async () => {
    await page.evaluate(async (hash) => {
      location.hash = hash;
      await new Promise((resolve) => addEventListener("hashchange", resolve));
    }, PLAYGROUND);
    await enter(lab, "Learning rate", 0.02);
    await enter(lab, "Stop at epoch", 6);
    await lab.slider("Speed").press("End");
    await lab.button("Play").click();
  });
  await lab.settled();
  await expectSteps(lab, 6 * 25);
  await expect(lab.slider("Speed")).toHaveAttribute("aria-valuetext", "Max");
  const { learning_rate, playground } = (await savedTrainer(lab)).settings();
  expect([learning_rate, Boolean(playground)]).toEqual([0.02, true]);
});

test("changes right after Undo, a new layer and New weights build on their results", async ({ lab }) => {
  await lab.open();
  const before = (await savedTrainer(lab)).settings();
  await lab.type("Hidden size", 5);
  await lab.settled();
  await whileWorkersWait(lab, async () => {
    await lab.button("Undo").click();
    await lab.page
      .getByRole("button", { name: /^Add a layer/ })
      .first()
      .click();
    await lab.button("New weights").click();
    await enter(lab, "Learning rate", 0.02);
    await lab.button("Step").click();
  });
  await lab.settled();
  const trainer = await savedTrainer(lab);
  const { hidden, learning_rate, weights_seed } = trainer.settings();
  expect(hidden.map(({ size }) => size)).toEqual([16, ...before.hidden.map(({ size }) => size)]);
  expect([learning_rate, trainer.metrics().step]).toEqual([0.02, 1]);
  expect(weights_seed).not.toBe(before.weights_seed);
});

test("Step right after choosing a lesson leaves the user's own run alone", async ({ lab }) => {
  await lab.open();
  await lab.button("Lessons").click();
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await lab.page.route(/\/features[^/]*\.js/, (route) => released.then(() => route.continue()));
  await lab.button("4. Better inputs").click();
  await lab.button("Step").click();
  release();
  await lab.button("Leave the lesson").click();
  await lab.settled();
  await expectSteps(lab, 0);
});
