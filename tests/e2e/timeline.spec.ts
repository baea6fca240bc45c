import { expect, test } from "./support/lab.ts";
import { expectSteps, stepTimes, storedSteps, untilStored } from "./support/sharing.ts";

test("looking back on the timeline loses no training to a reload", async ({ lab, page }) => {
  await lab.open();
  await stepTimes(lab, 3);
  await untilStored(lab, 3);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      this.transaction.addEventListener("complete", () => document.body.classList.add("stored"));
      return put.call(this, value, key);
    };
  });
  await lab.slider("Timeline").press("Home");
  await expectSteps(lab, 0);
  await expect(page.locator("body.stored")).toBeAttached();
  expect(await storedSteps(page)).toEqual([3]);
  await page.reload();
  await expectSteps(lab, 3);
});

test("Undo of a change made at a rewound step pauses there, with the rest of the timeline", async ({
  lab,
}) => {
  await lab.open();
  await stepTimes(lab, 3);
  await expectSteps(lab, 3);
  await lab.slider("Timeline").press("ArrowLeft");
  await expectSteps(lab, 2);
  await lab.type("Learning rate", 0.02);
  await lab.button("Play").click();
  await expect.poll(() => lab.number("Steps done")).toBeGreaterThan(10);
  await lab.button("Undo").click();
  await expect(lab.button("Play")).toBeVisible();
  await expect(lab.slider("Timeline")).toHaveAttribute("aria-valuetext", "step 2 of 3");
  await expect(lab.button("Redo")).toBeEnabled();
});
