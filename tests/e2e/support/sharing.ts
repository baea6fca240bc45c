// What the tests of links, files and exercises share.

import type { Page } from "@playwright/test";
import { expect, type Lab } from "./lab.ts";
import { storedRecords } from "./storage.ts";

export const PLAYGROUND = "#dataset=spiral&seed=0.69305";

export const expectSteps = (lab: Lab, steps: number) =>
  expect.poll(() => lab.number("Steps done")).toBe(steps);

export async function stepTimes(lab: Lab, times: number) {
  for (let done = 0; done < times; done++) await lab.button("Step").click();
}

/** The step count of each experiment on show that the browser has stored. */
export async function storedSteps(page: Pick<Page, "evaluate">): Promise<number[]> {
  const onShow = (await storedRecords(page, "tabs")).map(([, record]) => record.id);
  const summaries = await storedRecords(page, "summaries");
  return summaries.filter(([id]) => onShow.includes(id)).map(([, { step }]) => step);
}

export const untilStored = (lab: Lab, steps: number) =>
  expect.poll(() => storedSteps(lab.page)).toContain(steps);

export async function downloaded(lab: Lab, button: string, path: string) {
  const [file] = await Promise.all([lab.page.waitForEvent("download"), lab.button(button).click()]);
  await file.saveAs(path);
  return file.suggestedFilename();
}

/** Needs the Share dialog to be open. */
export async function sharedLink(lab: Lab) {
  await expect(lab.field("Link")).toHaveValue(/#lab=2\./);
  return lab.field("Link").inputValue();
}

export async function openFile(lab: Lab, name: string, buffer: Buffer) {
  await lab.button("Open").click();
  const picker = lab.page.getByRole("dialog").locator("input[type=file]");
  await picker.setInputFiles({ name, buffer, mimeType: "application/octet-stream" });
}

export async function trainOnTable(lab: Lab) {
  const rows = Array.from({ length: 40 }, (_, row) => `${row % 7},${row % 5},${row % 2 ? "cat" : "dog"}`);
  await openFile(lab, "pets.csv", Buffer.from(["height,age,animal", ...rows].join("\n")));
  await lab.page.getByRole("dialog").getByRole("button", { name: "Start training" }).click();
  await expect(lab.page.locator(".section-value")).toContainText("pets");
}
