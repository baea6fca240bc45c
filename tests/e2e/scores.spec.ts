import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Lab, test } from "./support/lab.ts";
import { openFile } from "./support/sharing.ts";

const noise = (row: number, column: number) =>
  Math.abs(Math.sin(row * 12.9898 + column * 78.233) * 43758.5453) % 1;

/** The target follows `dose` and `age`, with noise. The first two columns say nothing. */
function table(target: (value: number) => string): string {
  const rows = Array.from({ length: 400 }, (_, row) => {
    const [a, b, age, dose, luck] = [0, 1, 2, 3, 4].map((column) => noise(row, column));
    return [...[a, b, age, dose].map((it) => it.toFixed(3)), target(2 * dose + age + luck)].join(",");
  });
  return ["height,weight,age,dose,outcome", ...rows].join("\n");
}

async function train(lab: Lab, text: string) {
  await lab.open();
  await lab.slider("Speed").press("End");
  await lab.page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, clipboardData }));
  }, text);
  await lab.button("Start training").click();
  await expect(lab.page.locator(".status-line")).toContainText("where the validation loss was lowest");
  await lab.settled();
}

const cells = (lab: Lab, name: string) =>
  lab.page
    .getByRole("table", { name: "Precision and recall" })
    .locator("tbody tr", { hasText: name })
    .locator("td");

test("a table ends on its best moment, and a threshold moves the boundary, counts and predictions", async ({
  lab,
  page,
}) => {
  await train(
    lab,
    table((value) => (value > 2.7 ? "ill" : "well")),
  );
  await expect(page.getByRole("combobox", { name: "Across" }).locator(":checked")).toHaveText("dose");
  await expect(page.getByRole("combobox", { name: "Up", exact: true }).locator(":checked")).toHaveText("age");
  await expect(page.locator(".baselines")).toContainText(/constant guess\d+\.\d%Linear model\d+\.\d%/);

  await lab.tab("Scores");
  await lab.settled();
  const [picture, found] = [await lab.picture(), Number(await cells(lab, "ill").first().innerText())];
  await lab.slider("Threshold").press("End");
  await expect.poll(async () => Number(await cells(lab, "ill").first().innerText())).toBeLessThan(found);
  await expect.poll(() => lab.picture()).not.toBe(picture);
  expect((await new AxeBuilder({ page }).include(".side").analyze()).violations).toEqual([]);
  expect(await page.locator(".side").evaluate((side) => side.scrollHeight - side.clientHeight)).toBe(0);

  await lab.tab("Network");
  await expect(page.locator(".results")).toContainText("use a threshold of 99%");
  const download = page.waitForEvent("download");
  await lab.button("Export").click();
  await page.getByRole("button", { name: "Predictions (CSV)" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("predicted outcome (threshold 99%)");
  await openFile(lab, "new.csv", Buffer.from("height,weight,age,dose\n0.5,0.5,0.5,0.9\n"));
  await expect(page.getByRole("dialog")).toContainText("predicted outcome (threshold 99%)");
  await page.keyboard.press("Escape");
  await lab.button("Use 50%").click();
  await expect.poll(() => lab.picture()).toBe(picture);

  const best = await lab.number("Steps done");
  await lab.button("Play").click();
  await expect.poll(() => lab.number("Steps done")).toBeGreaterThan(best + 1000);
  await lab.type("L2 penalty", 10);
  await expect(page.locator(".results")).toContainText("only matches the most common class");
});

test("Auto-fit shows what it tried, ends on its choice, and can be undone", async ({ lab, page }) => {
  await train(
    lab,
    table((value) => (100 * value).toFixed(1)),
  );
  const before = await lab.number("Validation loss");
  await lab.button("Auto-fit").click();
  await expect(page.getByText(/^Chosen: an L2 penalty/)).toBeVisible();
  const rows = page.getByRole("table", { name: "Penalties tried" }).locator("tbody tr");
  await expect(rows).toHaveCount(7);
  const chosen = page.locator(".figures .chosen");
  await expect(lab.readout("Steps done")).toHaveText(await chosen.locator("td").last().innerText());

  await page.getByRole("radio", { name: "Columns" }).check();
  await expect(
    page.getByRole("table", { name: "Permutation importance" }).locator("tbody th").first(),
  ).toHaveText("dose");
  await page.getByRole("radio", { name: "Errors" }).check();
  // The noise alone is off by 25 on average.
  await expect(
    page
      .getByRole("row", { name: /Typical error/ })
      .locator("td")
      .first(),
  ).toHaveText(/^2\d(\.\d)?$/);
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => lab.number("Validation loss")).toBe(before);
});
