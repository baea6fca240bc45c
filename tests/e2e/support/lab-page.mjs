// Ways to work the page, for the browser tests and the benchmarks.

import { expect } from "./expect.mjs";

function takesFocus(element) {
  element.focus();
  return element === document.activeElement;
}

export class Lab {
  constructor(page) {
    this.page = page;
  }

  /** Opens the page paused at step 0, as for someone who asks for reduced motion. */
  async open(address = "./") {
    await this.page.emulateMedia({ reducedMotion: "reduce" });
    await this.page.goto(address);
    // A lesson may hide the counter, but not before its styles have come.
    await this.page.waitForFunction(() =>
      [...document.querySelectorAll('[aria-label="Steps done"], .lesson')].some((one) =>
        one.checkVisibility(),
      ),
    );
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
    // Unlike a person, `fill` would type past a dialog that is still open, and the text would be lost.
    await expect.poll(() => this.field(name).evaluate(takesFocus)).toBe(true);
    await this.field(name).fill(String(value));
    await this.field(name).press("Enter");
    await this.field(name).blur();
    // `page` may be a frame's locator, which has no `waitForFunction`.
    await expect.poll(() => this.page.locator(".number-field.typing").count()).toBe(0);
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

  /** Waits until nothing trains, and the page shows the final result of everything that was done to it. */
  async settled() {
    await this.page.waitForFunction(async () => {
      const isIdle = () => document.querySelector("#app[data-idle]") !== null;
      // A view that has just been drawn or resized asks its questions by the end of the next frame.
      for (let frames = 0; frames < 2; frames = isIdle() ? frames + 1 : 0)
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return true;
    });
  }

  /** The pixels of a canvas of the big picture. */
  picture(layer = "shading") {
    return this.page.evaluate((name) => document.querySelector(`canvas.${name}`)?.toDataURL() ?? "", layer);
  }
}
