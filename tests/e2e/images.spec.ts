import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { frame_drawing, init, Trainer } from "../../js/node.js";
import { CONVOLUTION, IMAGE_SETTINGS } from "../../www/image-settings.ts";
import { expectAccessible } from "./support/axe.ts";
import { moreData, openDigits, wall } from "./support/images.ts";
import { expect, Lab, test } from "./support/lab.ts";
import { storedRecords } from "./support/storage.ts";

type Strokes = [number, number][][];
const { drawings }: { drawings: { digit: number; strokes: Strokes }[] } = JSON.parse(
  readFileSync(new URL("../fixtures/strokes.json", import.meta.url), "utf8"),
);

const answer = (lab: Lab) => lab.readout("The network's answer");
const shown = (lab: Lab, text: string) => expect(lab.page.getByText(text)).toBeVisible();
/** Large, small and off center. */
const PLACES = [
  [0.9, 0.05, 0.05],
  [0.25, 0.38, 0.38],
  [0.4, 0.58, 0.03],
];

/** `size`, `left` and `top` are shares of the pad. */
async function draw({ page }: Lab, strokes: Strokes, [size, left, top] = [0.8, 0.1, 0.1]) {
  const box = await page.locator(".pad").last().boundingBox();
  if (!box) throw new Error("There is no pad.");
  const move = ([x, y]: number[]) =>
    page.mouse.move(
      box.x + box.width * (left + (size * x) / 100),
      box.y + box.width * (top + (size * y) / 100),
    );
  for (const points of strokes) {
    await move(points[0]);
    await page.mouse.down();
    for (const point of points) await move(point);
    await page.mouse.up();
  }
}

test("Digits learns from its first 2 MB, takes in the rest, and outlasts Undo and a reload", async ({
  lab,
  page,
}) => {
  const sizes: Promise<number>[] = [];
  page.on(
    "response",
    (got) =>
      got.url().endsWith(".bin") &&
      sizes.push(
        got.body().then(
          ({ length }) => length,
          () => 0,
        ),
      ),
  );
  await lab.open();
  expect(sizes).toHaveLength(0);
  const release = await openDigits(lab);
  await expect(page.getByRole("progressbar", { name: "Downloading images" })).toBeVisible();
  const wrong = wall(lab).getByRole("button", { name: /wrong$/ });
  expect(await wrong.count()).toBeGreaterThan(30);
  await lab.trainTo(1);
  await expect.poll(() => wrong.count()).toBeLessThan(12);
  expect((await Promise.all(sizes)).reduce((sum, size) => sum + size)).toBeLessThan(2e6);

  await page.getByText("Confusion matrix", { exact: true }).click();
  const cell = page.getByRole("table", { name: "Test" }).getByRole("button").nth(49);
  await lab.settled();
  const count = await cell.innerText();
  await cell.click();
  await expect(lab.readout("Images on the wall")).toHaveText(`${count} test images, most confident first`);
  await expect(wall(lab).getByRole("button", { name: "4, read as 9: wrong" })).toHaveCount(Number(count));

  release();
  await shown(lab, "60,000 for training, 10,000 for testing");
  await lab.button("Undo").click();
  await expect(wall(lab)).toBeHidden();
  await lab.button("Redo").click();
  await expect(wall(lab)).toBeVisible();
  await lab.type("Training images", 500);
  await shown(lab, "500 for training");
  await lab.settled();
  const loss = await lab.readout("Test loss").innerText();
  const storedFiles = async () =>
    JSON.stringify(await storedRecords(page, "experiments"), (_, it) =>
      it?.base64 ? atob(it.base64).slice(0, 9000) : it,
    );
  await expect.poll(storedFiles).toMatch(/"points\\*":500\b/);
  await page.reload();
  await expect(lab.readout("Test loss")).toHaveText(loss);
});

test("convolution reads nine in ten recorded digits: large, small and off center", async () => {
  await init();
  const part = gunzipSync(readFileSync(new URL("../../public/images/digits-train-1.bin", import.meta.url)));
  const trainer = Trainer.with_images(
    { ...IMAGE_SETTINGS, hidden: [...CONVOLUTION, ...IMAGE_SETTINGS.hidden] },
    { shape: [1, 28, 28], train: { labels: part.subarray(0, 8000), pixels: part.subarray(8000) } },
  );
  trainer.step((4 * 8000) / IMAGE_SETTINGS.batch_size);
  for (const [size, left, top] of PLACES) {
    const misread = drawings.filter(({ digit, strokes }) => {
      const placed = strokes.map((points) =>
        points.map(([x, y]) => [left + (size * x) / 100, top + (size * y) / 100]),
      );
      const pixels = frame_drawing({ shape: [1, 28, 28], object: { size: 20, solid: false } }, placed);
      const beliefs = [...trainer.predict([...pixels].map((pixel) => pixel / 255))];
      return beliefs.indexOf(Math.max(...beliefs)) !== digit;
    });
    expect(misread.length, `at size ${size}`).toBeLessThanOrEqual(drawings.length / 10);
  }
});

test("the pad reads a digit wherever it is drawn, until an image of the wall is picked", async ({
  lab,
  page,
}) => {
  await lab.open();
  await openDigits(lab);
  await lab.button("Add convolution").click();
  await lab.trainTo(1);
  for (const [digit, place] of PLACES.entries()) {
    await lab.button("Clear").click();
    await shown(lab, "Label: 7");
    await draw(lab, drawings.find((it) => it.digit === digit).strokes, place);
    await expect(answer(lab)).toHaveText(String(digit));
  }
  await wall(lab).getByRole("button").nth(4).click();
  await expect(answer(lab)).toHaveText("4");
  await shown(lab, "Draw a digit here");

  await page.getByRole("radio", { name: "Confusion matrix" }).check();
  await expect(page.getByRole("table", { name: "Test" })).toBeVisible();
  await expect(page.getByRole("radiogroup", { name: "Results shown as" })).toBeInViewport({ ratio: 0.99 });
});

test("a phone's keyboard and a photo reach the network, and the page is accessible", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await lab.open();
  await openDigits(lab);
  await expect(page.locator(".image-stage")).toBeInViewport({ ratio: 0.99 });
  await lab.trainTo(2);
  await wall(lab).getByRole("button").first().press("ArrowRight");
  await shown(lab, "Label: 2");
  for (let press = 0; press < 8; press++) await page.locator(".pad").press("Shift+ArrowDown");
  await expect(answer(lab)).toHaveText("1");

  const ring = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 900, height: 600 });
    const context = Object.assign(canvas.getContext("2d") as CanvasRenderingContext2D, {
      fillStyle: "#ddc",
      lineWidth: 6,
    });
    context.fillRect(0, 0, 900, 600);
    context.ellipse(250, 220, 100, 150, 0.2, 0, 7);
    context.stroke();
    return canvas.toDataURL("image/jpeg").split(",")[1];
  });
  const photo = page.locator(".reader input[type=file]");
  await photo.setInputFiles({
    name: "zero.jpg",
    mimeType: "image/jpeg",
    buffer: Buffer.from(ring, "base64"),
  });
  await expect(answer(lab)).toHaveText("0");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(page, ".picture");
  await photo.setInputFiles({ name: "bad.png", mimeType: "image/png", buffer: Buffer.from("no") });
  await shown(lab, "“bad.png” is not a picture");
});

test("a link names Digits, and an offline file holds the part in use", async ({
  lab,
  page,
  browser,
}, info) => {
  await lab.open();
  await openDigits(lab);
  await lab.type("Hidden size", 6);
  await lab.trainTo(1);
  const loss = await lab.readout("Test loss").innerText();
  await lab.button("Share").click();
  await expect(lab.field("Link")).toHaveValue(/#lab=/);
  const link = await lab.field("Link").inputValue();
  await page.getByText("For teachers", { exact: true }).click();
  await page.getByRole("switch", { name: "Include the trained weights" }).check();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: /offline file/i }).click(),
  ]);
  await download.saveAs(info.outputPath("digits.html"));

  for (const address of [link, pathToFileURL(info.outputPath("digits.html")).href]) {
    const other = new Lab(await browser.newPage());
    await other.page.route(/^http.*-[2-9]\.bin$/, () => {});
    await other.open(address);
    await expect(other.readout("Test loss")).toHaveText(loss);
    await other.page.close();
  }
});

test("drawn classes can be trained on", async ({ lab, page }) => {
  await lab.open();
  await moreData(lab);
  await lab.button("Draw classes…").click();
  await lab.field("Name of class 1").fill("ring");
  for (const { digit, strokes } of drawings.slice(0, 6)) {
    await draw(lab, strokes);
    await lab.button(`Add the drawing to ${digit === 0 ? "ring" : "Class 2"}`).click();
  }
  await expect(page.locator(".examples button")).toHaveCount(6);
  await lab.button("Start training").click();
  await lab.trainTo(60);
  await draw(lab, drawings[1].strokes, [0.4, 0.5, 0.5]);
  await shown(lab, "Network input");
  await expect(answer(lab)).toHaveText("ring");
});

test("a folder of pictures can be trained on, and read again in another way", async ({ lab, page }, info) => {
  await lab.open();
  // Red bars stand and blue bars lie.
  const paint = (fillStyle: string) =>
    Array.from({ length: 15 }, (_, at) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 40, height: 30 });
      const [width, height] = fillStyle === "red" ? [at + 5, 20] : [20, at + 5];
      Object.assign(canvas.getContext("2d"), { fillStyle }).fillRect(9, 5, width, height);
      return canvas.toDataURL().split(",")[1];
    });
  for (const color of ["red", "blue"]) {
    mkdirSync(info.outputPath("colors", color), { recursive: true });
    for (const [at, png] of (await page.evaluate(paint, color)).entries())
      writeFileSync(info.outputPath("colors", color, `${at}.png`), png, "base64");
  }
  writeFileSync(info.outputPath("colors", "red", "broken.png"), "no");
  writeFileSync(info.outputPath("colors", ".DS_Store"), "");
  const trainOn = async (kind: string) => {
    await moreData(lab);
    await page.locator("input[webkitdirectory]").setInputFiles(info.outputPath("colors"));
    await page.getByRole("radio", { name: kind }).check();
    await expect(page.getByRole("region", { name: "Skipped files" })).toContainText(
      "Skipped: 1“colors/red/broken.png”",
    );
    await lab.button("Start training").click();
    await expect(page.getByRole("dialog")).toBeHidden();
    await lab.unfold();
    await shown(lab, "24 for training, 6 for testing");
  };
  await trainOn("Color");
  await lab.trainTo(60);
  await expect(lab.readout("Test accuracy")).toHaveText("100.0%");
  await expect(lab.button("Next page")).toBeHidden();

  // These two sets differ in their pixels alone. The paper is white in one and black in the other.
  const corners = () =>
    page
      .locator(".wall canvas, .reader canvas.pixels")
      .evaluateAll((all: HTMLCanvasElement[]) =>
        all.map((it) => it.width === 28 && it.getContext("2d").getImageData(0, 0, 1, 1).data[3]),
      );
  await trainOn("Gray");
  await expect.poll(corners).toEqual(Array(7).fill(255));
  await trainOn("Writing or sketches");
  await expect.poll(corners).toEqual(Array(7).fill(0));
});

test("IDX files can be trained on, and a file of another kind is named", async ({ lab, page }) => {
  const idx = (sizes: number[], values: number[]) =>
    Buffer.from([0, 0, 8, sizes.length, ...sizes.flatMap((size) => [0, 0, 0, size]), ...values]);
  const labels = Array.from({ length: 10 }, (_, at) => at % 2);
  const pixels = labels.flatMap((label, at) => [200 * label, at]);
  const files = {
    "x-ubyte.gz": gzipSync(idx([10, 1, 2], pixels)),
    "y-ubyte": idx([10], labels),
    "notes.txt": Buffer.from("not IDX"),
  };
  await lab.open();
  await moreData(lab);
  await page
    .locator("dialog input[multiple]")
    .setInputFiles(Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "" })));
  await shown(lab, "Skipped “notes.txt”. It is not an IDX file.");
  await lab.unfold();
  await shown(lab, "8 for training, 2 for testing");
});
