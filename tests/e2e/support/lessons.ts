// What the tests of lessons share.

import { expect, type Lab } from "./lab.ts";

export const outcome = (lab: Lab) => lab.page.locator(".lesson .outcome");
export const worked = (lab: Lab) => lab.page.locator(".worked-stage");
export const toNumber = (text: string) => Number(text.replace(/[,%]/g, "").replace("−", "-"));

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
