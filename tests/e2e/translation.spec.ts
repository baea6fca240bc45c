// The page under a browser's translation, which replaces text nodes.

import { expect, type Lab, test } from "./support/lab.ts";

/** Translates into capitals, and goes on with new text, as Chrome does. It also reverses the parts of a lesson's sentences. */
function translate() {
  const translated = new Map<Element, Text>();
  const pass = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts: Text[] = [];
    while (walker.nextNode()) texts.push(walker.currentNode as Text);
    for (const text of texts) {
      if (!text.data.trim() || text.parentElement.closest("font, script, [translate=no]")) continue;
      const outer = document.createElement("font");
      outer.appendChild(document.createElement("font")).textContent = text.data.toUpperCase();
      const parent = text.parentElement;
      if (parent.matches(".lesson p")) {
        text.remove();
        parent.prepend(outer);
      } else text.replaceWith(outer);
      translated.set(outer, text);
    }
  };
  pass();
  const timer = setInterval(pass, 50);
  Reflect.set(window, "showOriginal", () => {
    clearInterval(timer);
    for (const [outer, text] of translated) if (outer.isConnected) outer.replaceWith(text);
  });
}

const click = (lab: Lab, name: RegExp) => lab.page.getByRole("button", { name }).click();

test("numbers and sentences keep updating, and formulas stay as they are", async ({ lab, page }) => {
  const read = () => page.locator("main").innerText();
  const work = async () => {
    await page.getByRole("textbox", { name: "Hidden size" }).fill("3");
    await page.keyboard.press("Enter");
    for (let step = 0; step < 3; step++) await click(lab, /^step$/i);
    await expect(lab.readout("Steps done")).toHaveText("3");
    await page.getByRole("tab", { name: /worked step/i }).click();
    for (let stage = 0; stage < 2; stage++) await click(lab, /^next$/i);
    await expect(page.locator(".equation").first()).toBeVisible();
    await lab.settled();
  };
  await lab.open();
  await work();
  const [english, formulas] = [await read(), await page.locator(".equation").allInnerTexts()];

  // In a new tab, so that nothing is left of the first run.
  lab.page = page = await page.context().newPage();
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  await lab.open();
  await page.evaluate(translate);
  await work();
  await expect.poll(read).toContain("HIDDEN SIZE");
  await expect.poll(async () => (await read()).toUpperCase()).toBe(english.toUpperCase());
  expect(await page.locator(".equation").allInnerTexts()).toEqual(formulas);

  const loss = await lab.readout("Training loss").innerText();
  await click(lab, /^PLAY$/);
  await expect(lab.readout("Training loss")).not.toHaveText(loss);
  await click(lab, /^PAUSE$/);
  await expect(lab.button("PLAY")).toBeVisible();
  expect(errors).toEqual([]);
});

test("a lesson goes on after its sentences were reordered, and the original comes back", async ({
  lab,
  page,
}) => {
  const work = async () => {
    await click(lab, /^above/i);
    const stage = page.getByRole("combobox", { name: "Stage", exact: true });
    while ((await stage.inputValue()) !== "loss") await click(lab, /^next$/i);
    await expect(page.locator(".lesson .outcome")).toContainText(/0\.751365/);
  };
  await lab.open("./#lesson=backpropagation");
  await work();
  const english = await page.locator(".lesson").innerText();

  const other = await page.context().browser().newPage();
  lab.page = page = other;
  await lab.open(`${test.info().project.use.baseURL}#lesson=backpropagation`);
  await page.evaluate(translate);
  await work();
  await expect(page.locator(".lesson")).toContainText("POSITIVE SUMS");
  await page.evaluate("showOriginal()");
  expect(await page.locator(".lesson").innerText()).toBe(english);
  await other.close();
});

test("formulas inside a lesson's sentences stay as they are", async ({ lab, page }) => {
  await lab.open("./#lesson=starting-weights");
  await expect(page.locator(".lesson")).toContainText("randn");
  await page.evaluate(translate);
  await expect(page.locator(".lesson")).toContainText("TUTORIALS USE");
  await expect(page.locator(".lesson b").first()).toHaveText("0.1 × randn");
});
