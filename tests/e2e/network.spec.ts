import type { Locator, Page } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { watchFloatingPicture } from "./support/floating-picture.ts";
import { expect, type Lab, test } from "./support/lab.ts";
import { openSettings } from "./support/opening.ts";

const diagram = (page: Page) => page.getByRole("group", { name: /^The network:/ });
const caption = (page: Page) => page.locator(".network-caption");
const toNumber = (text: string) => Number(text.replace("−", "-"));
const typed = async (lab: Lab, name: string) => toNumber(await lab.field(name).inputValue());

/** The color on the diagram at a share of the way across and down a neuron's tile. */
function colorOf(tile: Locator, across: number, down: number) {
  return tile.evaluate(
    (button: HTMLElement, [x, y]) => {
      const canvas = button.parentElement.querySelector("canvas");
      const at = [button.offsetLeft + x * button.offsetWidth, button.offsetTop + y * button.offsetHeight];
      const [r, g, b] = canvas
        .getContext("2d")
        .getImageData(at[0] * devicePixelRatio, at[1] * devicePixelRatio, 1, 1).data;
      return Math.min(r, g, b) > 205 ? "pale" : b > r ? "blue" : "red";
    },
    [across, down],
  );
}

/** Collects the numbers that are printed on the diagram. The result gives those of the latest drawing. */
async function watchPrinting(page: Page) {
  await page.addInitScript(() => {
    const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
    Object.assign(CanvasRenderingContext2D.prototype, {
      clearRect(...args) {
        this.canvas.printed = [];
        this.canvas.places = [];
        clearRect.apply(this, args);
      },
      fillText(...args) {
        this.canvas.printed?.push(args[0]);
        this.canvas.places?.push({ x: args[1], y: args[2], width: this.measureText(args[0]).width });
        fillText.apply(this, args);
      },
    });
  });
  return () => page.locator("canvas.neurons").evaluate((canvas) => canvas.printed);
}

/** One hidden neuron, open in the editor, with these weights. */
async function oneNeuron(lab: Lab, x: number, y: number, bias: number) {
  await openSettings(lab, { hidden: [{ size: 1, activation: "relu" }] });
  await lab.button("Layer 1, neuron 1").click();
  await expect(lab.field("Bias")).toBeVisible();
  for (const [name, value] of Object.entries({ "Weight from x": x, "Weight from y": y, Bias: bias })) {
    await lab.type(name, value);
  }
  return lab.button("Layer 1, neuron 1");
}

test("a neuron's tile and printed numbers follow its typed weights, its slider and its switch", async ({
  lab,
  page,
}) => {
  const printed = await watchPrinting(page);
  const tile = await oneNeuron(lab, 0, 2.5, -0.25);
  const halves = async (of = tile) => [await colorOf(of, 0.5, 0.15), await colorOf(of, 0.5, 0.85)];
  await expect.poll(halves).toEqual(["blue", "pale"]);
  await expect.poll(printed).toEqual(expect.arrayContaining(["2.50", "bias −0.25"]));

  await lab.settled();
  const before = await lab.picture();
  const track = await lab.slider("Weight from y").boundingBox();
  await page.mouse.move(track.x + 0.75 * track.width, track.y + track.height / 2);
  await page.mouse.down();
  await page.mouse.move(track.x, track.y + track.height / 2, { steps: 6 });
  await page.mouse.up();
  await expect(lab.field("Weight from y")).toHaveValue("−5.000");
  await expect.poll(halves).toEqual(["pale", "blue"]);
  await expect.poll(() => lab.picture()).not.toBe(before);
  // The whole drag is one change.
  await lab.button("Undo").click();
  await expect(lab.field("Weight from y")).toHaveValue("2.500");

  await page.getByRole("switch", { name: "Neuron on" }).click();
  await expect.poll(() => halves(lab.button("Layer 1, neuron 1, switched off"))).toEqual(["pale", "pale"]);
  await page.getByRole("switch", { name: "Neuron on" }).click();
  await expect.poll(halves).toEqual(["blue", "pale"]);
});

test("the probe lights neurons up, and its prediction can be worked out from the screen", async ({
  lab,
  page,
}) => {
  const printed = await watchPrinting(page);
  const tile = await oneNeuron(lab, 2, -1, 0.25);
  await lab.button("Output Class 2").click();
  await lab.type("Bias", 0.5);
  const sums = [];
  await page.locator(".plot-area").hover({ position: { x: 400, y: 300 } });
  await lab.settled();
  const [x, y] = (await page.locator(".probe-card .note").innerText()).match(/−?[\d.]+/g).map(toNumber);
  const value = 2 * x - y + 0.25;
  await expect
    .poll(async () => (await printed()).some((text) => Math.abs(toNumber(text) - value) < 0.01))
    .toBe(true);
  const shown = toNumber((await page.locator(".prediction-row b").nth(1).innerText()).replace("%", ""));
  await expect.poll(() => colorOf(tile, 0.85, 0.7)).toBe("blue");

  // Where the neuron gives 0, its whole tile dims.
  await page.locator(".plot-area").hover({ position: { x: 50, y: 100 } });
  await expect.poll(() => colorOf(tile, 0.85, 0.7)).toBe("pale");
  await page.locator(".plot-area").hover({ position: { x: 400, y: 300 } });
  for (const output of [1, 2, 3]) {
    await lab.button(`Output Class ${output}`).click();
    await expect(page.getByRole("region", { name: `Output Class ${output}` })).toContainText("Softmax gives");
    await lab.settled();
    sums.push((await typed(lab, "Weight from neuron 1")) * value + (await typed(lab, "Bias")));
  }
  const chances = sums.map(
    (sum) => Math.exp(sum) / sums.reduce((total, other) => total + Math.exp(other), 0),
  );
  expect(Math.abs(100 * chances[1] - shown)).toBeLessThan(0.3);
  expect(toNumber(await page.locator(".arithmetic b").innerText())).toBeCloseTo(chances[2], 2);

  // The spot means nothing for other data.
  await lab.button("Output Class 1").click();
  await lab.button("Moons").click();
  await expect(page.locator(".arithmetic")).toContainText("Point at the big picture");
});

test("pointing at a neuron shows it on the big picture, as a curve too", async ({ lab, page }) => {
  await lab.open();
  await lab.settled();
  const before = await lab.picture();
  await lab.button("Layer 2, neuron 3").hover();
  await expect(page.locator(".stage-head")).toContainText("Layer 2, neuron 3");
  await expect(caption(page)).toContainText("Layer 2, neuron 3: bias 0.000");
  await expect.poll(() => lab.picture()).not.toBe(before);
  await page.mouse.move(0, 0);
  await expect.poll(() => lab.picture()).toBe(before);

  await page.getByLabel("Sine curve", { exact: true }).click();
  await expect(lab.button("Input y")).toHaveCount(0);
  await expect(page.locator("canvas.neuron-curve")).toHaveAttribute("width");
  await lab.settled();
  const blank = await lab.picture("neuron-curve");
  await lab.button("Input x").hover();
  await expect(page.locator(".stage-head")).toContainText("Input x−1.1");
  await expect.poll(() => lab.picture("neuron-curve")).not.toBe(blank);
});

test("a wire tells its weight, and a click opens it", async ({ lab, page }) => {
  const tile = await oneNeuron(lab, 1.5, -3, 0);
  await lab.button("Close the editor").click();
  await expect.poll(async () => (await lab.button("Input y").boundingBox()).width).toBeGreaterThan(30);
  await lab.settled();
  const [from, to] = [await lab.button("Input y").boundingBox(), await tile.boundingBox()];
  const middle = [(from.x + from.width + to.x) / 2, (from.y + from.height / 2 + to.y + to.height / 2) / 2];
  await page.mouse.move(middle[0], middle[1]);
  await expect(caption(page)).toContainText("weight from y −3.000");
  await page.mouse.click(middle[0], middle[1]);
  await expect(page.locator(".weight.chosen")).toContainText("Weight from y");
});

test("features, neurons and layers come and go without resetting the run", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Step").click();
  const becomes = (text: string) =>
    expect(diagram(page)).toHaveAccessibleName(`The network: ${text} neurons and 3 outputs`);
  await lab.button("Input xy").click();
  await expect(lab.button("Input xy")).toHaveAttribute("aria-pressed", "true");
  await lab.button("Add a neuron to layer 1").click();
  await lab.button("Remove a neuron from layer 2").click();
  await becomes("3 inputs, hidden layers of 17, 15");
  await lab.button("Add a layer").click();
  await becomes("3 inputs, hidden layers of 17, 15, 15");

  await page.getByRole("button", { name: /^Layer 1:/ }).click();
  await expect(lab.field("Neurons")).toBeVisible();
  await lab.type("Neurons", 5);
  await lab.choose("Layer's activation", "Tanh");
  await expect(page.getByRole("button", { name: /^Layer 1:.*Tanh/ })).toBeVisible();
  await expect(page.getByRole("button", { name: /^Layer 2:.*GELU/ })).toBeVisible();
  await lab.button("Add a layer after").click();
  await becomes("3 inputs, hidden layers of 5, 5, 15, 15");
  await lab.button("Remove this layer").click();
  await lab.button("Input xy").click();
  await becomes("2 inputs, hidden layers of 5, 15, 15");
  await lab.settled();
  await expect(lab.readout("Steps done")).toHaveText("1");

  await page.getByRole("switch", { name: "Restart on change" }).click();
  await lab.button("Remove a layer").click();
  await expect.poll(() => lab.number("Steps done")).toBe(0);
});

test("the editor stays with its neuron as layers come and go, and its labels can be read", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.button("Output Class 2").click();
  for (const name of ["Add a layer", "Remove a layer"]) {
    await lab.button(name).click();
    await lab.settled();
    await expect(page.locator(".network-editor h2")).toHaveText("Output Class 2");
  }
  for (const size of [3, 16]) {
    await lab.type("Hidden size", size);
    await expect(page.locator(".weight")).toHaveCount(Math.min(size, 6) + 1);
    const isCutOff = (labels) => labels.some((label) => label.scrollWidth > label.clientWidth);
    await lab.settled();
    expect(await page.locator(".weight > span").evaluateAll(isCutOff)).toBe(false);
  }
  await lab.button("Layer 2, neuron 1").click();
  await lab.button("Remove a layer").click();
  await expect(page.locator(".network-editor")).toBeHidden();
});

test("numbers and pictures keep up with training, except in a frozen layer", async ({ lab, page }) => {
  await lab.open();
  await page.getByRole("button", { name: /^Layer 1:/ }).click();
  await page.getByRole("switch", { name: "Frozen" }).click();
  await lab.button("Output Class 1").click();
  await expect(lab.field("Bias")).toHaveValue("0.000");
  await lab.settled();
  const before = await lab.picture("neurons");
  await lab.button("Step").click();
  // Adam's first update moves every parameter by the learning rate.
  await expect(lab.field("Bias")).toHaveValue(/^−?0\.010$/);
  await expect.poll(() => lab.picture("neurons")).not.toBe(before);
  await lab.button("Layer 1, neuron 1").click();
  await expect(lab.field("Weight from x")).toHaveValue(/[1-9]/);
  await expect(lab.field("Bias")).toHaveValue("0.000");
});

test("the keyboard reaches every neuron of a mosaic through one tab stop", async ({ lab, page }) => {
  await lab.open();
  await lab.type("Hidden size", 300);
  await expect(diagram(page)).toHaveAccessibleName(/300, 300/);
  await expect(diagram(page).locator("[tabindex='0']")).toHaveCount(1);
  await lab.button("Input x").focus();
  for (const key of ["ArrowRight", "End", "ArrowRight", "End", "ArrowLeft"]) await page.keyboard.press(key);
  await expect(lab.button("Layer 2, neuron 299")).toBeFocused();
  await expect(page.locator(".stage-head")).toContainText("Layer 2, neuron 299");

  await page.keyboard.press("Enter");
  await expect(lab.field("Bias")).toBeVisible();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("switch", { name: "Neuron on" })).toBeFocused();
  await expect(page.locator(".stage-head")).toContainText("Class 1");
  await lab.slider("Bias").press("ArrowRight");
  await expect(lab.field("Bias")).toHaveValue("0.050");
  await lab.type("First weight shown", 300);
  await expect(lab.field("Weight from neuron 300")).toBeVisible();
  await lab.slider("Bias").press("Escape");
  await expect(lab.button("Layer 2, neuron 299")).toBeFocused();
  await expect(lab.field("Bias")).toHaveCount(0);
});

test("the keyboard goes straight into a layer's editor, and is never left without a focus", async ({
  lab,
  page,
}) => {
  await lab.open();
  await page.getByRole("button", { name: /^Layer 1:/ }).press("Enter");
  await expect(page.getByRole("switch", { name: "Frozen" })).toBeFocused();
  await lab.button("Remove this layer").press("Enter");
  await expect(diagram(page)).toHaveAccessibleName(/layers of 16 neurons/);
  await expect(page.getByRole("button", { name: /^Layer 1:/ })).toBeFocused();

  await lab.button("Layer 1, neuron 1").press("Enter");
  await expect(lab.field("Bias")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(lab.field("Bias")).toBeHidden();
});

/** The pairs of buttons, names and headings in the tab that overlap. */
function overlaps(page: Page) {
  return page.locator(".network").evaluate((tab) => {
    const parts = [...tab.querySelectorAll("button, .side-name, .column-heading > :is(b, .note), .legend")];
    const boxes = parts.map((part) => ({ part, box: part.getBoundingClientRect() }));
    const meet = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return boxes.flatMap((a, index) =>
      boxes
        .slice(index + 1)
        .filter((b) => meet(a.box, b.box))
        .map((b) => [a, b].map(({ part }) => part.ariaLabel ?? part.textContent).join(" / ")),
    );
  });
}

test("nothing overlaps, and a laptop shows all, from no hidden layer to 8 × 512", async ({ lab, page }) => {
  await lab.open();
  await lab.type("Classes", 10);
  for (const [layers, size] of [
    [0, 0],
    [1, 1],
    [2, 16],
    [4, 40],
    [8, 8],
    [8, 300],
    [8, 512],
  ]) {
    await lab.type("Hidden layers", layers);
    if (size) await lab.type("Hidden size", size);
    await expect(diagram(page)).toHaveAccessibleName(
      new RegExp(size ? `of ${Array(layers).fill(size).join(", ")} n` : "no hidden"),
    );
    for (const width of [360, 1366]) {
      await page.setViewportSize({ width, height: 768 });
      await expect(page.locator(".lab")).toContainClass(width === 360 ? "phone" : "laptop");
      // The diagram is laid out in the frame after its size has changed.
      await page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
      );
      // The second is what a fresh Debian shows until the page's own font arrives, and is much wider.
      for (const font of ["Inter", "DejaVu Sans"]) {
        await page.evaluate((family) => document.body.style.setProperty("font-family", family), font);
        expect(await overlaps(page), `${layers} × ${size} at ${width} in ${font}`).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      }
    }
    expect(await page.locator(".diagram").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  }
});

test("the numbers on the diagram keep clear of one another", async ({ lab, page }) => {
  await watchPrinting(page);
  await lab.open("./#networkShape=4,2");
  for (const size of [null, 2, 3, 12]) {
    if (size) await lab.type("Hidden size", size);
    await lab.settled();
    const places = await page.locator("canvas.neurons").evaluate((canvas) => canvas.places);
    const touch = (a, b) =>
      a !== b && Math.abs(a.x - b.x) < (a.width + b.width) / 2 + 3 && Math.abs(a.y - b.y) < 16;
    expect(
      places.filter((a) => places.some((b) => touch(a, b))),
      `size ${size}`,
    ).toEqual([]);
    if (size === 2) expect(places.length, "every weight and bias").toBe(15);
  }
});

test("axe finds no violation in either editor or theme", async ({ lab, page }) => {
  await lab.open();
  for (const [colorScheme, name] of [
    ["light", /^Layer 2, neuron 1$/],
    ["dark", /^Layer 2:/],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.getByRole("button", { name }).click();
    await expect(lab.button("Close the editor")).toBeVisible();
    await lab.settled();
    await expectAccessible(page, ".network");
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a tap shows a neuron and opens it; touching its slider brings the prediction back", async ({
    lab,
    page,
  }) => {
    await lab.open();
    const shades = await watchFloatingPicture(page);
    await lab.button("Layer 1, neuron 4").tap();
    await expect.poll(shades).toBeGreaterThan(20);
    await expect(page.locator(".stage-head")).toContainText("Layer 1, neuron 4");
    await expect(lab.slider("Bias")).toBeInViewport();
    // Scrolling back to the big picture starts with a touch too, and must not lose the neuron.
    for (const type of ["pointerdown", "pointercancel"])
      await page.locator(".results").dispatchEvent(type, { pointerType: "touch" });
    await expect(page.locator(".stage-head")).toContainText("Layer 1, neuron 4");
    await lab.slider("Bias").tap({ position: { x: 3, y: 10 } });
    await expect(lab.field("Bias")).toHaveValue("−5.000");
    await expect(page.locator(".stage-head")).toContainText("Class 1");
  });
});
