// The real page while it trains: frames, long tasks, pictures, Pause, and what is left for training.

import { figure, table } from "../lib/markdown.mjs";
import { openLab } from "../lib/page.mjs";
import { WORKLOADS } from "../lib/workloads.mjs";

/** Runs in the page: watches it train for `ms`, then presses Pause. */
async function observe(ms) {
  const steps = () =>
    Number(document.querySelector('[aria-label="Steps done"]').textContent.replaceAll(",", ""));
  const frame = () => new Promise(requestAnimationFrame);
  let [pictures, frames, longest] = [0, 0, 0];
  const context = document.querySelector("canvas.shading").getContext("2d");
  context.putImageData = (...args) => {
    pictures++;
    CanvasRenderingContext2D.prototype.putImageData.apply(context, args);
  };
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longest = Math.max(longest, duration);
  }).observe({ type: "longtask" });

  const [start, first] = [await frame(), steps()];
  let now = start;
  for (; now - start < ms; frames++) now = await frame();
  const perSecond = (count) => (1000 * count) / (now - start);
  const rates = {
    fps: perSecond(frames),
    pictures: perSecond(pictures),
    steps: perSecond(steps() - first),
    longest,
  };

  document.querySelector(".run-controls button").click();
  const paused = performance.now();
  let [last, lastAt] = [steps(), paused];
  while (performance.now() - paused < 600) {
    await frame();
    if (steps() !== last) [last, lastAt] = [steps(), performance.now()];
  }
  return { ...rates, pause: lastAt - paused };
}

/** As much work as the experiment that the page opens on. */
const DEFAULT = {
  ...WORKLOADS.book,
  hidden: [16, 16],
  activation: "gelu",
  rows: 600,
  batch: 600,
  rate: 0.01,
};

export default async function page(session) {
  const rows = [];
  const cases = [
    ["Default network, default speed", DEFAULT, {}, false],
    ["Default network, Max", DEFAULT, {}, true],
    [
      "2-256-256-256-5, batch 256, Max",
      WORKLOADS.large,
      {
        Classes: 5,
        Points: 2560,
        "Hidden layers": 3,
        "Hidden size": 256,
        "Batch size": 256,
        "Learning rate": 0.001,
      },
      true,
    ],
  ];
  for (const [name, workload, typed, isMax] of cases) {
    const { bare } = await session.call("steps", { bare: workload }, session.timing);
    const lab = await openLab(session);
    for (const [field, value] of Object.entries({ ...typed, "Stop at epoch": 1e9 }))
      await lab.type(field, value);
    if (workload.activation === "relu") await lab.choose("Activation", "ReLU");
    if (isMax) await lab.slider("Speed").press("End");
    await lab.button("Play").click();
    await lab.page.mouse.move(0, 0);
    await lab.page.waitForTimeout(2000);
    const { fps, pictures, steps, longest, pause } = await lab.page.evaluate(
      observe,
      session.quick ? 1500 : 6000,
    );
    await lab.page.close();
    const share = isMax ? `${figure((steps * bare) / 10)}%` : "";
    rows.push([
      name,
      figure(fps),
      longest ? figure(longest) : "none",
      figure(pictures),
      figure(pause),
      figure(steps),
      share,
    ]);
  }
  const header = [
    "Page, 1366 × 768",
    "Frames/s",
    "Longest task over 50 ms",
    "Pictures/s",
    "Pause, ms",
    "Steps/s",
    "Of the bare engine",
  ];
  return `${table(header, rows)}\n\nPause is the time until the step count last changes. The bare engine uses one core.`;
}
