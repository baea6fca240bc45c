import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { ensurePython } from "../../scripts/lib/python.mjs";
import { expect, type Lab, test } from "./support/lab.ts";
import { downloaded, openFile, trainOnTable } from "./support/sharing.ts";

async function exported(lab: Lab, name: string) {
  const download = lab.page.waitForEvent("download");
  await lab.button("Export").click();
  await lab.page.getByRole("button", { name }).click();
  return (await download).path();
}

const rowsOf = (path: string) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));

test("every export is of the run on show", async ({ lab, page }) => {
  await lab.open();
  await lab.trainTo(50);
  const accuracy = (await lab.number("Test accuracy")) / 100;

  const last = rowsOf(await exported(lab, "History (CSV)")).at(-1);
  expect(last[0]).toBe("50");
  expect(Number(last[5])).toBeCloseTo(accuracy, 2);

  const tested = rowsOf(await exported(lab, "Predictions (CSV)")).filter((row) => row[0] === '"test"');
  expect(tested.filter((row) => row[3] === row[4]).length / 600).toBeCloseTo(accuracy, 2);

  const python = (...args: string[]) => execFileSync(ensurePython(), args, { encoding: "utf8" });
  const report = python(await exported(lab, "Python script")).match(/step +50 +test .* accuracy (\S+)/);
  expect(Number(report[1])).toBeCloseTo(accuracy, 2);

  const predict = `import sys, onnxruntime as o; print(o.InferenceSession(sys.argv[1]).run(None, {"inputs": [[${tested[99].slice(1, 3)}]]})[0][0, 0])`;
  expect(Number(python("-c", predict, await exported(lab, "Model (ONNX)")))).toBeCloseTo(
    Number(tested[99][5]),
    4,
  );

  for (const framework of ["PyTorch", "Keras"]) {
    const { cells } = JSON.parse(readFileSync(await exported(lab, `Notebook (${framework})`), "utf8"));
    expect(cells[0].source.join("")).toMatch(new RegExp(`in ${framework}.*after 50 steps`, "s"));
  }

  await page.evaluate(() => {
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const { fillText } = prototype;
    window.written = [];
    prototype.fillText = function (...args) {
      window.written.push(args[0]);
      fillText.apply(this, args);
    };
  });
  const png = readFileSync(await exported(lab, "Picture (PNG)"));
  const caption = await page.evaluate(() => window.written.join(" "));
  for (const words of [
    "16 GELU → 16 GELU",
    "learning rate 0.01",
    "After 50 steps",
    `${(100 * accuracy).toFixed(1)}%`,
  ])
    expect(caption).toContain(words);
  const coloredShare = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
    const context = new OffscreenCanvas(50, 50).getContext("2d");
    context.drawImage(image, 0, 0, 50, 50);
    const { data } = context.getImageData(0, 0, 50, 50);
    return data.filter((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 4).length / 2500;
  }, png.toString("base64"));
  expect(coloredShare).toBeGreaterThan(0.3);
});

test("a picture and a script are of one network, and named for its step", async ({ lab, page }, info) => {
  await lab.open();
  // Ten steps a second: far too few for the run to end by itself.
  await lab.slider("Speed").press("Home");
  for (let notch = 0; notch < 2; notch++) await lab.slider("Speed").press("ArrowRight");
  await trainOnTable(lab);
  await expect.poll(() => lab.number("Steps done")).toBeGreaterThan(0);

  const path = info.outputPath("file");
  const saved = await downloaded(lab, "Save", path);
  expect(saved).toBe(
    `pets-step-${/progress\W+step\W+(\d+)/.exec(readFileSync(path, "latin1"))[1]}.safetensors`,
  );
  await expect(lab.button("Pause")).toBeVisible();

  const names = [];
  for (const name of ["Picture (PNG)", "Python script"]) {
    await lab.button("Export").click();
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name }).click(),
    ]);
    names.push(file.suggestedFilename());
  }
  await lab.settled();
  const step = await lab.number("Steps done");
  expect(names).toEqual([`pets-step-${step}.png`, `pets_step_${step}.py`]);
});

test("Python can import the script of a table whose name starts with a number", async ({
  lab,
  page,
}, info) => {
  await lab.open();
  const rows = Array.from({ length: 40 }, (_, row) => `${row % 7},${row % 5},${row % 2 ? "cat" : "dog"}`);
  await openFile(lab, "2024 lab results ½.csv", Buffer.from(["height,age,animal", ...rows].join("\n")));
  await lab.button("Start training").click();
  await expect(page.locator(".section-value")).toContainText("2024");
  await lab.button("Export").click();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Python script" }).click(),
  ]);
  await file.saveAs(info.outputPath(file.suggestedFilename()));
  const code = `from ${file.suggestedFilename().replace(/\.py$/, "")} import TARGET; print(TARGET)`;
  expect(execFileSync(ensurePython(), ["-c", code], { cwd: info.outputPath(), encoding: "utf8" })).toBe(
    "animal\n",
  );
});
