import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { expect, Lab, test } from "./support/lab.ts";

type Strokes = [number, number][][];
const { drawings }: { drawings: { digit: number; strokes: Strokes }[] } = JSON.parse(
  readFileSync(new URL("../fixtures/strokes.json", import.meta.url), "utf8"),
);

const moreData = (lab: Lab) => lab.page.getByRole("button", { name: /^More data/ }).click();
const wall = (lab: Lab) => lab.page.locator(".wall");
const answer = (lab: Lab) => lab.readout("The network's answer");
const shown = (lab: Lab, text: string) => expect(lab.page.getByText(text)).toBeVisible();

/** Holds back all but the first part of each split until the returned function is called. */
async function openDigits(lab: Lab): Promise<() => void> {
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

async function trainTo(lab: Lab, epoch: number) {
  await lab.type("Stop at epoch", epoch);
  await lab.slider("Speed").press("End");
  await lab.button("Play").click();
  await expect.poll(() => lab.epochs(), { timeout: 45_000 }).toBe(epoch);
  await expect(lab.readout("Training accuracy")).not.toContainText("≈");
}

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

/** Clears the pad and sends it a pen's events all at once, since the mouse waits a frame for each. */
function replay({ page }: Lab, strokes: Strokes, [size, left, top]: number[]) {
  const paths = strokes.map((points) =>
    points.map(([x, y]) => [left + (size * x) / 100, top + (size * y) / 100]),
  );
  return page.locator(".pad").evaluate((pad, all) => {
    const box = pad.getBoundingClientRect();
    const send = (type: string, [x, y]: number[]) =>
      pad.dispatchEvent(
        new PointerEvent(type, {
          pointerId: 1,
          clientX: box.x + x * box.width,
          clientY: box.y + y * box.height,
        }),
      );
    pad.dispatchEvent(new KeyboardEvent("keydown", { key: "Delete" }));
    for (const points of all) {
      send("pointerdown", points[0]);
      for (const point of points) send("pointermove", point);
      send("lostpointercapture", points[0]);
    }
  }, paths);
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
  await trainTo(lab, 1);
  await expect.poll(() => wrong.count()).toBeLessThan(12);
  expect((await Promise.all(sizes)).reduce((sum, size) => sum + size)).toBeLessThan(2e6);

  await page.getByText("Confusion matrix", { exact: true }).click();
  const cell = page.getByRole("table", { name: "Test" }).getByRole("button").nth(49);
  const count = await cell.innerText();
  await cell.click();
  await expect(lab.readout("Images on the wall")).toHaveText(`${count} test images, most confident first`);
  await expect(wall(lab).getByRole("button", { name: "4, read as 9: wrong" })).toHaveCount(Number(count));

  release();
  await shown(lab, "60,000 for training, 10,000 for testing");
  await lab.button("Undo").click();
  await expect(wall(lab)).toBeHidden();
  await lab.button("Redo").click();
  await lab.type("Training images", 500);
  await shown(lab, "500 for training");
  await expect(lab.readout("Test loss")).not.toContainText("≈");
  const loss = await lab.readout("Test loss").innerText();
  await expect(async () => {
    await page.reload();
    await expect(lab.readout("Test loss")).toHaveText(loss, { timeout: 8000 });
  }).toPass();
});

test("convolution reads nine in ten recorded digits: large, small and off center", async ({ lab, page }) => {
  test.slow();
  await lab.open();
  await openDigits(lab);
  await lab.button("Add convolution").click();
  await trainTo(lab, 4);
  const input = () => page.locator(".reader .pixels").evaluate((it: HTMLCanvasElement) => it.toDataURL());
  const places: [number, number, number][] = [
    [0.9, 0.05, 0.05],
    [0.25, 0.38, 0.38],
    [0.4, 0.58, 0.03],
  ];
  const misread: string[] = [];
  for (const [at, { digit, strokes }] of drawings.entries()) {
    const earlier = await input();
    // Each digit is written in three ways, and each way is drawn in another place.
    await replay(lab, strokes, places[(at + digit) % 3]);
    await expect.poll(input, { intervals: [30] }).not.toBe(earlier);
    let before = "";
    const isStill = async () => {
      const last = before;
      before = (await input()) + (await page.locator(".bars").innerText());
      return last === before;
    };
    await expect.poll(isStill, { intervals: [120] }).toBe(true);
    const read = await answer(lab).innerText();
    if (read !== String(digit)) misread.push(`drawing ${at} as ${read}`);
  }
  expect(misread.length, misread.join(", ")).toBeLessThanOrEqual(drawings.length / 10);
});

test("a phone's keyboard and a photo reach the network, and the page is accessible", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await lab.open();
  await openDigits(lab);
  await trainTo(lab, 2);
  await wall(lab).getByRole("button").first().press("ArrowRight");
  await shown(lab, "Really: 2");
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
  expect((await new AxeBuilder({ page }).include(".picture").analyze()).violations).toEqual([]);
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
  await trainTo(lab, 1);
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

test("drawn classes, a folder of pictures and IDX files can each be trained on", async ({
  lab,
  page,
}, info) => {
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
  await trainTo(lab, 60);
  await draw(lab, drawings[1].strokes, [0.4, 0.5, 0.5]);
  await expect(answer(lab)).toHaveText("ring");

  for (const color of ["red", "blue"]) {
    mkdirSync(info.outputPath("colors", color), { recursive: true });
    for (let size = 10; size < 20; size++) {
      const png = await page.evaluate(
        ([fillStyle, side]) => {
          const canvas = Object.assign(document.createElement("canvas"), { width: 40, height: 30 });
          Object.assign(canvas.getContext("2d") as CanvasRenderingContext2D, { fillStyle }).fillRect(
            9,
            5,
            +side,
            20,
          );
          return canvas.toDataURL().split(",")[1];
        },
        [color, size],
      );
      writeFileSync(info.outputPath("colors", color, `${size}.png`), png, "base64");
    }
  }
  writeFileSync(info.outputPath("colors", "red", "broken.png"), "no");
  writeFileSync(info.outputPath("colors", ".DS_Store"), "");
  await moreData(lab);
  await page.locator("input[webkitdirectory]").setInputFiles(info.outputPath("colors"));
  await expect(page.getByRole("region", { name: "Skipped files" })).toContainText(
    "Skipped: 1“colors/red/broken.png”",
  );
  await lab.button("Start training").click();
  await shown(lab, "16 for training, 4 for testing");
  await trainTo(lab, 60);
  await expect(lab.readout("Test accuracy")).toHaveText("100.0%");

  const labels = Array.from({ length: 10 }, (_, at) => at % 2);
  const files = {
    "x-ubyte.gz": gzipSync(
      Buffer.from([
        0,
        0,
        8,
        3,
        0,
        0,
        0,
        10,
        0,
        0,
        0,
        1,
        0,
        0,
        0,
        2,
        ...labels.flatMap((it, at) => [200 * it, at]),
      ]),
    ),
    "y-ubyte": Buffer.from([0, 0, 8, 1, 0, 0, 0, 10, ...labels]),
    "notes.txt": Buffer.from("not IDX"),
  };
  await moreData(lab);
  await page
    .locator("dialog input[multiple]")
    .setInputFiles(Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "" })));
  await shown(lab, "8 for training, 2 for testing");
  await shown(lab, "Skipped “notes.txt”. It is not an IDX file.");
});
