// The real page on all of Digits at Max: how soon a small LeNet reads 98% of the test images.

import { outputOf } from "../../scripts/lib/run.mjs";
import { figure, table } from "../lib/markdown.mjs";
import { openLab } from "../lib/page.mjs";

const GOAL = 98;
const MOST_MS = 60_000;

/** Runs in the page: trains until the test accuracy on show reaches `goal`, then presses Pause. */
async function trainTo([goal, mostMs]) {
  const readout = document.querySelector('[aria-label="Test accuracy"]');
  const button = document.querySelector(".run-controls button");
  const frame = () => new Promise(requestAnimationFrame);
  const start = await frame();
  let [now, frames] = [start, 0];
  button.click();
  do {
    now = await frame();
    frames++;
  } while (Number(readout.textContent.replace(/[≈%]/g, "")) < goal && now - start < mostMs);
  button.click();
  return { ms: now - start, frames };
}

/** The resident memory of the largest renderer, which holds the tab and its workers. */
async function megabytes(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  return Math.max(...renderers.map(({ id }) => Number(outputOf("ps", ["-o", "rss=", "-p", `${id}`])))) / 1024;
}

export default async function digits(session) {
  const lab = await openLab(session);
  await lab.page.getByRole("button", { name: /^More data/ }).click();
  await lab.button("Digits").click();
  await lab.button("Add convolution").click();
  for (const [field, value] of Object.entries({ "Dense layers": 0, "Learning rate": 0.003 }))
    await lab.type(field, value);
  await lab.page.getByText("60,000 for training").waitFor();
  await lab.slider("Speed").press("End");

  // While it trains, the page scores only a sample. So it trains on until all 10,000 images agree.
  let [ms, frames, accuracy] = [0, 0, 0];
  for (let goal = GOAL; accuracy < GOAL && ms < MOST_MS; goal = Math.min(goal + 0.2, 99)) {
    const leg = await lab.page.evaluate(trainTo, [goal, MOST_MS - ms]);
    [ms, frames] = [ms + leg.ms, frames + leg.frames];
    await lab
      .readout("Test accuracy")
      .filter({ hasNotText: "≈" })
      .waitFor({ timeout: 4 * MOST_MS });
    accuracy = await lab.number("Test accuracy");
  }
  const figures = [
    ms / 1000,
    await lab.number("Steps done"),
    (1000 * frames) / ms,
    await megabytes(session.browser),
  ];
  await lab.page.close();
  const header = ["Test accuracy", "Seconds of training", "Steps", "Frames/s", "Tab, MB"];
  return table(header, [[`${accuracy}%`, ...figures.map((value) => figure(value))]]);
}
