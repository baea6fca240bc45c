// What the tests of lessons share.

import { readFileSync } from "node:fs";
import { expect, type Lab } from "./lab.ts";

/** For each page of each lesson: what the learner does, and the checks of what it claims. */
export type Plays = Record<string, ((lab: Lab) => Promise<unknown>)[]>;

const reference = (name: string) =>
  JSON.parse(readFileSync(new URL(`../../fixtures/reference/${name}.json`, import.meta.url), "utf8"));
export const [nnfs, mazur] = [reference("nnfs"), reference("backprop").cases[0]];

export const outcome = (lab: Lab) => lab.page.locator(".lesson .outcome");
export const worked = (lab: Lab) => lab.page.locator(".worked-stage");
export const toNumber = (text: string) => Number(text.replace(/[,%]/g, "").replace("−", "-"));
export const numbersIn = (text: string) => (text.match(/−?\d+\.\d+/g) ?? []).map(toNumber);

export const expectOutcome = (lab: Lab, text: string) => expect(outcome(lab)).toContainText(text);

export async function playAtMax(lab: Lab) {
  await lab.slider("Speed").press("End");
  await lab.button("Play").click();
}

export async function reaches(lab: Lab, epoch: number) {
  await expect.poll(() => lab.epochs()).toBe(epoch);
  await lab.settled();
}

export async function runTo(lab: Lab, epoch: number) {
  await playAtMax(lab);
  await reaches(lab, epoch);
}

/** Runs each trial, and gives the table: a list of numbers for each column. */
export async function trials(lab: Lab): Promise<number[][]> {
  await lab.slider("Speed").press("End");
  const table = [];
  for (const row of await lab.page.locator(".trials tbody tr").all()) {
    await row.getByRole("button").click();
    await expect(row.locator("td").last()).toHaveText(/\d/);
    table.push((await row.locator("td").allInnerTexts()).map(toNumber));
  }
  return table[0].map((_, column) => table.map((row) => row[column]));
}

export async function walkTo(lab: Lab, stage: string) {
  const menu = lab.page.getByRole("combobox", { name: "Stage", exact: true });
  while ((await menu.inputValue()) !== stage) await lab.button("Next").press("Enter");
}
