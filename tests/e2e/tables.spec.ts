import { mkdirSync, truncateSync, writeFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Lab, test } from "./support/lab.ts";
import { openFile } from "./support/sharing.ts";

/** Heavy animals are dogs. The other columns tell nothing, and one weight is missing. */
const PETS = [
  "Pets of the street",
  "id;height;age;coat;weight;<b>animal</b>",
  ...Array.from({ length: 120 }, (_, k) => {
    const weight = k === 7 ? "NA" : `${(k % 2 ? 25 : 3) + (k % 5)},5`;
    return [
      k + 1,
      30 + (k % 11),
      1 + (k % 13),
      ["long", "short", "curly"][k % 3],
      weight,
      k % 2 ? "dog" : "cat",
    ].join(";");
  }),
].join("\n");

const dialog = (lab: Lab) => lab.page.getByRole("dialog");
const combo = (lab: Lab, name: string) => lab.page.getByRole("combobox", { name, exact: true });

async function pickFile(lab: Lab, file: string | { name: string; mimeType: string; buffer: Buffer }) {
  await lab.button("More data…").click();
  const chooser = lab.page.waitForEvent("filechooser");
  await lab.button("Choose a file…").click();
  await (await chooser).setFiles(file);
}

function send(lab: Lab, how: "drop" | "paste", text: string) {
  return lab.page.evaluate(
    ([how, text]) => {
      const [data, options] = [new DataTransfer(), { bubbles: true, cancelable: true }];
      if (how === "drop") data.items.add(new File([text], "pets.csv"));
      else data.setData("text/plain", text);
      document.body.dispatchEvent(
        how === "drop"
          ? new DragEvent(how, { ...options, dataTransfer: data })
          : new ClipboardEvent(how, { ...options, clipboardData: data }),
      );
    },
    [how, text],
  );
}

async function expectAccessible(lab: Lab) {
  expect((await new AxeBuilder({ page: lab.page }).include(".stage").analyze()).violations).toEqual([]);
}

test("a dropped table trains after one click, and can be sliced and asked about a row", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.slider("Speed").press("End");
  await send(lab, "drop", PETS);
  await expect(dialog(lab)).toContainText("120 rows to learn from, with 4 columns as 6 inputs");
  for (const remark of [
    "“id” (row ID)",
    "1 gap filled with the median of the training rows: “weight” (line 10)",
    "line 1 (above the table)",
    "<b>animal</b>",
  ])
    await expect(dialog(lab)).toContainText(remark);
  await expectAccessible(lab);
  await lab.button("Start training").click();
  await expect(page.locator(".axis-name.across")).toContainText("weight");
  await expect(page.locator(".status-line")).toContainText("validation loss was lowest");
  await expect.poll(() => lab.number("Test accuracy")).toBe(100);
  await combo(lab, "Across").selectOption({ label: "height" });
  await combo(lab, "Up").selectOption({ label: "age" });

  await lab.button("Others").click();
  await lab.settled();
  const before = await lab.picture();
  await lab.type("weight", 3);
  await expect(lab.button("Others (moved)")).toBeVisible();
  await expect.poll(() => lab.picture()).not.toBe(before);
  await expectAccessible(lab);
  await page.keyboard.press("Escape");
  await combo(lab, "Up").selectOption({ label: "weight" });
  await expect(page.locator(".axis-name.up")).toContainText("weight");
  await expect(page.locator(".tick.up", { hasText: /^20$/ })).toBeVisible();

  await lab.button("Try a row").click();
  for (const [weight, answer] of [
    [28, /dog\s*(9\d|100)\./],
    [4, /cat\s*(9\d|100)\./],
  ]) {
    await lab.type("weight", weight);
    await expect(page.getByRole("status", { name: "Prediction" })).toContainText(answer);
  }
  await expectAccessible(lab);
});

test("the preview of a pasted table takes corrections, and remembers them", async ({ lab, page }) => {
  await lab.open();
  await send(lab, "paste", PETS);
  await page.getByRole("checkbox", { name: "coat" }).uncheck();
  await expect(dialog(lab)).toContainText("with 3 columns as 3 inputs");
  await combo(lab, "Kind of age").selectOption("Text");
  await expect(dialog(lab)).toContainText("with 3 columns as 15 inputs");
  await page.getByRole("radio", { name: "as a number" }).check();
  await expect(dialog(lab).getByRole("alert")).toContainText("holds text");
  await expect(lab.button("Start training")).toBeDisabled();
  await combo(lab, "Predict").selectOption({ label: "weight" });
  await expect(dialog(lab)).toContainText("with 3 columns as 16 inputs");
  await lab.button("Start training").click();
  await expect(page.locator(".stage-head .legend")).toContainText("Predicted weight");

  await lab.button("More data…").click();
  await lab.button("Back to Pasted table").click();
  await expect(dialog(lab)).toContainText("with 3 columns as 16 inputs");
  await page.getByRole("switch", { name: "First row holds names" }).uncheck();
  await expect(combo(lab, "Kind of Column 2")).toBeVisible();
});

test("a paste is taken from the moment that the lab shows", async ({ lab, page }) => {
  await page.addInitScript((text) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector('[aria-label="Steps done"]')) return;
      observer.disconnect();
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, clipboardData }));
    });
    observer.observe(document, { childList: true, subtree: true });
  }, PETS);
  await lab.open();
  await expect(dialog(lab)).toContainText("120 rows to learn from");
});

test("a workbook's reader is fetched for it, and its sheets can be chosen", async ({ lab, page }) => {
  await lab.open();
  const fetched: string[] = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await send(lab, "paste", PETS);
  await expect(lab.button("Start training")).toBeEnabled();
  await lab.button("Cancel").click();
  expect(fetched.join()).not.toContain("workbook");

  await pickFile(lab, "tests/fixtures/workbooks/plants.xlsx");
  await expect(dialog(lab)).toContainText("4 rows to learn from");
  expect(fetched.join()).toContain("workbook");
  await expect(combo(lab, "Separator")).toBeHidden();
  await combo(lab, "Sheet").selectOption("About");
  await expect(dialog(lab).getByRole("alert")).toContainText("no rows of data");
  await combo(lab, "Sheet").selectOption("Plants");
  await lab.button("Start training").click();
  // The baselines come after the axes have been chosen.
  await expect(page.locator(".baselines")).toContainText(/Linear model\d/);
  // Each of these two columns decides the kind by itself.
  await expect(page.locator(".axis-name.across")).toHaveText(/^(typed|shade).* →$/);
});

test("a refusal that blames the separator offers another, and a new target counts at once", async ({
  lab,
  page,
}) => {
  await lab.open();
  await send(lab, "paste", "1,2,3\n".repeat(400) + "1,2\n".repeat(500));
  await expect(dialog(lab).getByRole("alert")).toContainText("Check the separator");
  await combo(lab, "Separator").selectOption("Bar |");
  await expect(dialog(lab).getByRole("alert")).toContainText("only one column");
  await lab.button("Cancel").click();

  await send(lab, "paste", PETS);
  await expect(lab.button("Start training")).toBeEnabled();
  // Both at once, as when a large table keeps the worker busy.
  await combo(lab, "Predict").evaluate((select) => {
    select.value = "4";
    select.dispatchEvent(new Event("change", { bubbles: true }));
    document.querySelector("dialog .primary").click();
  });
  await expect(page.locator(".stage-head .legend")).toContainText("Predicted weight");
});

test("refused and canceled tables leave the experiment untouched", async ({ lab }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  const huge = `${outputDir}/huge.csv`;
  writeFileSync(huge, "");
  truncateSync(huge, 129 * 2 ** 20);
  const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

  await lab.open();
  await lab.trainTo(20);
  const before = await lab.picture();
  for (const [source, problem] of [
    [huge, "limit of 128 MB"],
    [file("book.xlsx", "PK\x03\x04…"), "save the sheet as CSV"],
  ]) {
    await pickFile(lab, source);
    await expect(dialog(lab).getByRole("alert")).toContainText(problem);
    await lab.button("Cancel").click();
  }
  const started = lab.page.waitForEvent("worker", (worker) => worker.url().includes("table.worker"));
  await pickFile(lab, file("long.csv", `a,b,c\n${"1.5,2.5,x\n3.5,4.5,y\n".repeat(200_000)}`));
  const ended = (await started).waitForEvent("close");
  await lab.button("Cancel").click();
  await ended;
  await expect(dialog(lab)).toBeHidden();
  await expect.poll(async () => [await lab.number("Steps done"), await lab.picture()]).toEqual([20, before]);
  truncateSync(huge);
});

test("a target in a narrow range far from 0 keeps the digits that matter", async ({ lab, page }) => {
  const rows = Array.from({ length: 61 }, (_, row) => `${row % 7},${row % 5},${1013 + row / 20}`);
  await lab.open();
  await openFile(lab, "air.csv", Buffer.from(["a,b,target", ...rows].join("\n")));
  await lab.button("Start training").click();
  await expect(page.locator(".stage-head .legend")).toContainText(/Predicted target1013(\.\d+)?101[56]/);
  await page.locator(".plot-area").hover();
  await expect(page.locator(".probe-card b")).toHaveText(/^101\d\.\d/);
});
