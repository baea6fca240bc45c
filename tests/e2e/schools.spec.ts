// Old browsers, and frames that lack a permission.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { test as plainTest } from "@playwright/test";
import { serve } from "../../js/server.js";
import { expect, Lab, test } from "./support/lab.ts";
import { downloaded, expectSteps, PLAYGROUND } from "./support/sharing.ts";

/** Takes popovers away, and brings back the containment that size containers had in Safari 16. */
function actAsSafari16() {
  for (const name of ["popover", "showPopover", "hidePopover", "togglePopover", "onbeforetoggle"])
    delete HTMLElement.prototype[name];
  const style = document.createElement("style");
  style.textContent =
    "@layer { [popover] { display: block; position: static } } .picture { contain: layout }";
  addEventListener("DOMContentLoaded", () => document.head.prepend(style));
}

test("without popovers, menus and messages work through a polyfill that no other browser loads", async ({
  lab,
  page,
}, info) => {
  const isPolyfilled = () =>
    page.evaluate(() =>
      performance.getEntriesByType("resource").some(({ name }) => name.includes("popover")),
    );
  await lab.open();
  expect(await isPolyfilled()).toBe(false);
  await page.addInitScript(actAsSafari16);
  await lab.open();
  expect(await isPolyfilled()).toBe(true);

  const menus = page.locator(".menu:visible");
  await expect(menus).toHaveCount(0);
  await lab.button("Show").click();
  const gap = async () => {
    const [button, menu] = [await lab.button("Show").boundingBox(), await menus.boundingBox()];
    return menu.y - (button.y + button.height);
  };
  await expect.poll(gap).toBeCloseTo(4, 0);
  await page.getByRole("heading", { level: 1 }).click();
  await expect(menus).toHaveCount(0);

  await lab.button("Export").click();
  await downloaded(lab, "History (CSV) The curves as numbers", info.outputPath("history.csv"));
  await expect(menus).toHaveCount(0);

  await lab.button("Share").click();
  await lab.button("Copy link").click();
  await lab.button("Dismiss").click();
  await expect(page.locator(".toast")).toHaveCount(0);
});

plainTest("a polyfill that does not arrive is reported", async ({ page }) => {
  await page.addInitScript(actAsSafari16);
  await page.route("**/popover*", (route) => route.abort());
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("could not load");
});

test("a browser that is too old is told which versions work", async ({ lab, page }) => {
  await page.addInitScript(() => {
    CSS.supports = (condition) => !condition.includes(":has(");
  });
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("Safari 16.4, Chrome 111, Edge 111, Firefox 121");
  await expect(lab.button("Open")).toHaveCount(0);
  expect(page.workers()).toEqual([]);
});

plainTest("index.html, opened from a disk, leads to the offline file", async ({ page }) => {
  await page.goto(pathToFileURL(resolve("dist/index.html")).href);
  await page.getByRole("alert").getByRole("link").click();
  await expect(new Lab(page).readout("Steps done")).toBeVisible();
});

test.describe("on an iPad", () => {
  test.use({ hasTouch: true });
  test("a tap on a label explains it, though its click claims to come from a mouse", async ({
    lab,
    page,
  }) => {
    await page.addInitScript(() => {
      const asMouse = (event) =>
        Object.defineProperty(event, "pointerType", { value: "mouse", configurable: true });
      addEventListener("click", asMouse, true);
    });
    await lab.open();
    await page.getByRole("columnheader", { name: "Accuracy" }).tap();
    await expect(page.locator(".tooltip")).toContainText("right class");
  });
});

/** A course page with the lab in a sandboxed frame. The browser logs an error for whatever it blocks. */
async function embed(page: Page, course: string, address: string, sandbox: string): Promise<Lab> {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(course);
  await page.setContent(`<iframe src="${address}" sandbox="${sandbox}" width="1300" height="720"></iframe>`);
  return new Lab(page.frameLocator("iframe"));
}

plainTest("a sandboxed frame names the permission that it lacks", async ({ page, baseURL }) => {
  const course = `${baseURL}course.html`;
  await page.route(course, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await embed(page, course, baseURL, "");
  await expect.poll(() => page.frames()[1].locator("body").innerText()).toContain("allow-scripts");
  let framed = await embed(page, course, baseURL, "allow-scripts");
  await expect(framed.page.getByRole("alert")).toContainText("allow-same-origin");

  framed = await embed(page, course, baseURL, "allow-scripts allow-same-origin");
  await expectSteps(framed, 0);
  await framed.button("Save").click();
  await expect(framed.page.getByRole("alert")).toContainText(/Nothing was saved.*allow-downloads/);
  await framed.button("Open").click();
  await framed.field("Link").fill(`${PLAYGROUND}&networkShape=5`);
  await framed.field("Link").press("Enter");
  await expect(framed.field("Hidden size"), "forms need no permission").toHaveValue("5");
  await framed.button("Share").click();
  await framed.page.getByRole("radio", { name: "For teachers" }).check();
  await framed.page.getByRole("link", { name: "See it as a student" }).click();
  await expect(framed.page.locator(".toast")).toContainText("allow-popups");
});

plainTest("a frame in another site says what to do if Save does nothing", async ({ page, baseURL }) => {
  const other = await serve({ folder: "tests/e2e" });
  try {
    const framed = await embed(page, `${other.url}blank.html`, baseURL, "allow-scripts allow-same-origin");
    await expectSteps(framed, 0);
    await framed.button("Save").click();
    await expect(framed.page.locator(".toast")).toContainText(/If no file was saved.*allow-downloads/);
  } finally {
    other.close();
  }
});
