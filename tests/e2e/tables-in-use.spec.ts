// What can be done with a table once it trains: other columns, links, new rows.

import { readFileSync } from "node:fs";
import { expect, type Lab, test } from "./support/lab.ts";
import { openFile } from "./support/sharing.ts";
import { storedRecords } from "./support/storage.ts";

const dialog = (lab: Lab) => lab.page.getByRole("dialog");
const legend = (lab: Lab) => lab.page.locator(".stage-head .legend");

async function start(lab: Lab, name: string, text: string | Buffer, speedKey = "Home") {
  await lab.open();
  await lab.slider("Speed").press(speedKey);
  await openFile(lab, name, Buffer.from(text));
  await lab.button("Start training").click();
  await expect(lab.button("Try a row")).toBeVisible();
}

async function fromTableMenu(lab: Lab, item: RegExp) {
  await lab.button("Table").click();
  await lab.page.getByRole("button", { name: item }).click();
}

const misleading = (name: string) => readFileSync(`tests/fixtures/misleading/${name}`);

test("after a reload, other columns can be chosen and the network's settings stay", async ({ lab, page }) => {
  await start(lab, "patients.csv", misleading("id_leak.csv"));
  await lab.type("Hidden size", 5);
  const storedStep = async () =>
    Math.max(
      ...(await storedRecords(page, "summaries")).map(([, { name, step }]) =>
        name === "patients.csv" ? step : 0,
      ),
    );
  await expect(lab.field("Hidden size")).toHaveValue("5");
  await lab.button("Step").click();
  await expect(lab.button("Play")).toBeVisible();
  await lab.settled();
  await expect.poll(storedStep).toBe(await lab.number("Steps done"));
  await page.reload();
  await expect(lab.field("Hidden size")).toHaveValue("5");
  // By now the reloaded page has also cleaned its storage.
  await lab.button("Step").click();
  await lab.settled();
  await expect.poll(storedStep).toBe(await lab.number("Steps done"));
  await fromTableMenu(lab, /Change target or columns/);
  await page.getByRole("combobox", { name: "Predict", exact: true }).selectOption({ label: "b" });
  await page.getByRole("checkbox", { name: "patient_no" }).check();
  await lab.button("Start training").click();
  await expect(legend(lab)).toContainText("Predicted b");
  await expect(page.getByRole("combobox", { name: "Across" })).toContainText("patient_no");
  await expect(lab.field("Hidden size")).toHaveValue("5");
});

test("a link opens on a built-in table, and a row to try is one of its own", async ({ lab, page }) => {
  await lab.open();
  await lab.button("More data…").click();
  await page.getByRole("button", { name: /^Penguins/ }).click();
  await expect(dialog(lab)).toContainText("344 rows to learn from");
  await page.getByRole("combobox", { name: "Predict", exact: true }).selectOption({ label: "island" });
  await lab.button("Start training").click();
  await lab.button("Share").click();
  const field = dialog(lab).getByRole("textbox", { name: "Link", exact: true });
  await expect(field).toHaveValue(/#lab=/);
  const link = await field.inputValue();

  const student = await page.context().newPage();
  await student.goto(link);
  await expect(student.locator(".stage-head .legend")).toContainText("island:BiscoeDreamTorgersen");
  await student.getByRole("button", { name: "Try a row" }).click();
  await expect(student.getByRole("dialog")).toContainText(/Predicted island.*This is a test row/);
  const value = (name: string) => student.getByRole("textbox", { name, exact: true }).inputValue();
  const row = `${await value("bill length (mm)")},${await value("bill depth (mm)")},`;
  expect(readFileSync("www/tables/penguins.csv", "utf8")).toContain(`\n${row}`);
});

test("a file with the same columns and no target comes back with predictions", async ({ lab, page }) => {
  await start(lab, "regions.csv", misleading("region_na.csv"), "End");
  await expect(page.locator(".status-line")).toContainText("validation loss was lowest");
  await openFile(lab, "new.csv", Buffer.from("rain,temp\n0.5,-1\n,7\n"));
  await expect(dialog(lab)).toContainText("2 rows predicted");
  await expect(dialog(lab)).toContainText("rain: 1 gap filled");
  const download = page.waitForEvent("download");
  await lab.button("Download with predictions").click();
  const text = readFileSync(await (await download).path(), "utf8");
  expect(text).toMatch(/"predicted region".*\n0\.5,-1,"EU",.*\n"",7,"SA",/);
});

test("axes show Unix times as they are, and repeated rows are counted", async ({ lab, page }) => {
  await start(lab, "stamp.csv", misleading("stamp.csv"));
  await expect(page.locator(".tick.across", { hasText: "1700000100" })).toBeVisible();
  await openFile(lab, "dups.csv", misleading("dups.csv"));
  await lab.button("Start training").click();
  await expect(page.locator(".table-notes")).toContainText(/\d+ test rows repeat a training row/);
});

test("a table of 784 pixel columns trains as images", async ({ lab, page }) => {
  await lab.open();
  await openFile(lab, "pixels.csv", misleading("pixels.csv"));
  await expect(dialog(lab)).toContainText("60 images of 28 × 28 pixels, in 10 classes");
  await lab.button("Start training").click();
  await expect(page.locator(".tile").first()).toBeVisible();
});

test("a long table speeds the run up, and a shape gets its own settings back", async ({ lab, page }) => {
  const rows = Array.from({ length: 2600 }, (_, row) => `${row % 47},${row % 31},${row % 47 > 20}`);
  await start(lab, "long.csv", ["a,b,target", ...rows].join("\n"));
  await expect(page.locator(".speed")).toContainText("1,000/s");
  await expect(lab.field("Learning rate")).toHaveValue("0.005");
  await lab.button("Moons").click();
  await expect(lab.field("Learning rate")).toHaveValue("0.01");
});
