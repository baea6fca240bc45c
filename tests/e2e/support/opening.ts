// The experiment that the page opens on, and a way to start from another.

import { init, write_link } from "../../../js/node.js";
import { expect, type Lab } from "./lab.ts";

export const layersOf = (size: number) => Array(2).fill({ size, activation: "gelu" });

/** Spread it into a `Trainer`'s settings to get the page's numbers. */
export const OPENING = {
  weights_seed: 0,
  data: { kind: "even_spiral", points: 200, noise: 0.25, turns: 1.75 },
  hidden: layersOf(16),
} as const;

/** Opens the page, paused, on these settings. Left out, they are the API's: ReLU on the noisy spiral. */
export async function openSettings(lab: Lab, settings: object = {}) {
  await init();
  await lab.open(`./${write_link(settings, {}).fragment}`);
  await lab.button("Dismiss").click();
  await expect(lab.button("Dismiss")).toBeHidden();
}
