// Saved files as a way to put exact settings on the page, and to read exact weights off it.

import { readFileSync } from "node:fs";
import { init, Trainer } from "../../../js/node.js";
import { expect, type Lab } from "./lab.ts";

export async function newTrainer(settings: object) {
  await init();
  return new Trainer(settings);
}

export async function openTrainer(lab: Lab, trainer: Trainer) {
  await lab.button("Open").click();
  const file = {
    name: "run.safetensors",
    mimeType: "application/octet-stream",
    buffer: Buffer.from(trainer.save()),
  };
  const [chooser] = await Promise.all([
    lab.page.waitForEvent("filechooser"),
    lab.button("Choose a file…").click(),
  ]);
  await chooser.setFiles(file);
  await expect(lab.page.getByText("Opened run.safetensors").first()).toBeVisible();
}

export async function savedTrainer(lab: Lab) {
  const [download] = await Promise.all([lab.page.waitForEvent("download"), lab.button("Save").click()]);
  await init();
  return Trainer.load(readFileSync(await download.path()));
}

/** Whether weights, moments and position are bit for bit those of the same settings trained alone. */
export function isAsIfAlone(trainer: Trainer) {
  const alone = new Trainer(trainer.settings());
  alone.step(trainer.metrics().step);
  return Buffer.from(alone.save()).equals(trainer.save());
}

export const workersNamed = (lab: Lab, name: string) =>
  lab.page.workers().filter((worker) => worker.url().includes(`${name}.worker`));
