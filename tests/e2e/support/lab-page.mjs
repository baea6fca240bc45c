// Ways to work the page, for the browser tests and the benchmarks.

import { expect } from "@playwright/test";

export class Lab {
  constructor(page) {
    this.page = page;
  }

  /** Opens the page paused at step 0, as for someone who asks for reduced motion. */
  async open(address = "./") {
    await this.page.emulateMedia({ reducedMotion: "reduce" });
    await this.page.goto(address);
    // A lesson may hide the counter, but not before its styles have come.
    await expect(
      this.page.locator('[aria-label="Steps done"], .lesson').filter({ visible: true }),
    ).not.toHaveCount(0);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  slider(name) {
    return this.page.getByRole("slider", { name, exact: true });
  }

  field(name) {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  readout(name) {
    return this.page.getByLabel(name, { exact: true });
  }

  async number(name) {
    return Number((await this.readout(name).innerText()).replace(/[,%≈\s]/g, "").replace("−", "-"));
  }

  /** While every step is an epoch, the page has one counter for both. */
  async epochs() {
    const counters = await this.page.locator(".counter output").allInnerTexts();
    return Number(counters.at(-1)?.replaceAll(",", ""));
  }

  /** Unfolds every group of settings. */
  async unfold() {
    // A group's controls arrive once it is open, and may hold further groups.
    await this.page.waitForFunction(() => {
      for (const details of document.querySelectorAll(".settings details")) details.open = true;
      return !document.querySelector(".settings .unfolded:empty");
    });
  }

  async type(name, value) {
    if (!(await this.field(name).isVisible())) await this.unfold();
    await this.field(name).fill(String(value));
    await this.field(name).press("Enter");
    await this.field(name).blur();
    await expect(this.page.locator(".number-field.typing")).toHaveCount(0);
  }

  async choose(name, label) {
    await this.unfold();
    await this.page.getByRole("combobox", { name, exact: true }).selectOption({ label });
  }

  async tab(name) {
    await this.page.getByRole("tab", { name, exact: true }).click();
  }

  /** Trains at Max to exactly `epoch`, and leaves the run paused there. */
  async trainTo(epoch) {
    await this.type("Stop at epoch", epoch);
    await this.slider("Speed").press("End");
    await this.button("Play").click();
    await expect.poll(() => this.epochs()).toBe(epoch);
    await this.settled();
  }

  /** Waits until the picture and the scores stand still. */
  async settled() {
    let before = "";
    const isStill = async () => {
      const now =
        (await this.picture()) +
        (await this.picture("neurons")) +
        (await this.page.locator(".scores").innerText());
      const same = now === before;
      before = now;
      return same;
    };
    await expect.poll(isStill, { intervals: [200] }).toBe(true);
  }

  /** The pixels of a canvas of the big picture. */
  picture(layer = "shading") {
    return this.page.evaluate((name) => document.querySelector(`canvas.${name}`)?.toDataURL() ?? "", layer);
  }
}
