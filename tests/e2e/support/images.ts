import { expect, type Lab } from "./lab.ts";

export const moreData = (lab: Lab) => lab.button("More data…").click();
export const wall = (lab: Lab) => lab.page.locator(".wall");

/** Holds back all but the first part of each split until the returned function is called. */
export async function openDigits(lab: Lab): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await lab.page.route(/-[2-9]\.bin$/, (route) => released.then(() => route.continue()));
  await moreData(lab);
  await lab.button("Digits").click();
  await expect(wall(lab)).toBeVisible();
  return release;
}
