// What the browser tests share: a lab that fails its test on any console error.

import { test as base } from "@playwright/test";
import { delayWorkers } from "./delays.mjs";
import { expect } from "./expect.mjs";
import { Lab } from "./lab-page.mjs";

export const test = base.extend<{ lab: Lab }>({
  lab: async ({ page, context }, use) => {
    await delayWorkers(context);
    const errors: string[] = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    await use(new Lab(page));
    expect(errors).toEqual([]);
  },
});

export { expect, Lab };
