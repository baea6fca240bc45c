// The opening run, with both main sliders thrown to their ends and back.

import type { Locator } from "@playwright/test";
import { expect, type Lab, test } from "./support/lab.ts";

test.use({ hasTouch: true });

/** Moves a slider to each place in turn, from 0 to 1, and calls `rest` at each. */
type Hand = (lab: Lab, slider: Locator, places: number[], rest: () => Promise<void>) => Promise<void>;

const placeOf = async (slider: Locator) => Number(await slider.inputValue()) / 1000;

/** The points of a drag from the thumb to each place. */
async function dragPath(slider: Locator, places: number[]) {
  const { x, y, width, height } = await slider.boundingBox();
  const thumb = 18;
  const at = (place: number) => ({ x: x + thumb / 2 + place * (width - thumb), y: y + height / 2 });
  const stops = [await placeOf(slider), ...places];
  const leg = (to: number, k: number) => [1, 2, 3, 4].map((n) => at(stops[k] + ((to - stops[k]) * n) / 4));
  return { start: at(stops[0]), legs: places.map(leg) };
}

const hands: Record<string, Hand> = {
  async mouse({ page }, slider, places, rest) {
    const { start, legs } = await dragPath(slider, places);
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    for (const leg of legs) {
      for (const { x, y } of leg) await page.mouse.move(x, y);
      await rest();
    }
    await page.mouse.up();
  },
  async touch({ page }, slider, places, rest) {
    const { start, legs } = await dragPath(slider, places);
    const screen = await page.context().newCDPSession(page);
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
    for (const leg of legs) {
      for (const point of leg) {
        await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
      }
      await rest();
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  },
  async keyboard(_, slider, places, rest) {
    for (const place of places) {
      await slider.press(place === 0 ? "Home" : "End");
      while ((await placeOf(slider)) > place + 0.05) await slider.press("PageDown");
      await rest();
    }
  },
};

for (const [name, hand] of Object.entries(hands)) {
  test(`the opening run survives both sliders by ${name}`, async ({ lab, page }) => {
    const accuracy = () => lab.number("Training accuracy");
    const throwAbout = async (label: string, steps: number) => {
      const slider = lab.slider(label);
      await hand(lab, slider, [0, 1, await placeOf(slider)], async () => {
        const from = await lab.number("Steps done");
        await expect
          .poll(async () => Math.abs((await lab.number("Steps done")) - from))
          .toBeGreaterThan(steps);
      });
    };
    await lab.open();
    await lab.button("Play").click();
    await expect.poll(accuracy).toBeGreaterThan(70);

    await throwAbout("Learning rate", 20);
    await expect(page.locator(".status-line")).toContainText(
      /The high learning rate broke the network, so the run went back to step \d+\./,
    );
    await lab.button("Undo").click();
    await expect.poll(accuracy).toBeLessThan(60);
    await lab.button("Redo").click();

    await throwAbout("Hidden size", 2);
    await lab.slider("Speed").press("End");
    await expect.poll(accuracy).toBeGreaterThan(90);
    await lab.slider("Speed").press("Home");
  });
}
