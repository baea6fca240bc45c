import * as engine from "../../js/index.js";
import { SIDE, settingsOf } from "../lib/workloads.mjs";
import { samples } from "./data.js";

/** Half of the rows will be held back for testing. */
function tableOf(workload) {
  const features = Array.from({ length: workload.inputs }, (_, column) => column);
  const rows = samples(workload, 2 * workload.rows).map(({ values, label }) => [
    ...values.map((value) => value.toFixed(4)),
    label,
  ]);
  const csv = [[...features.map((column) => `x${column}`), "class"], ...rows].join("\n");
  const reader = new engine.TableReader(new TextEncoder().encode(csv));
  return reader.examples({ features, target: workload.inputs, task: "class" }, "benchmark");
}

export async function trainerFactory(workload) {
  await engine.init();
  const settings = settingsOf(workload);
  if (workload.inputs === 2) return () => new engine.Trainer(settings);
  if (workload.isImage) {
    const all = samples(workload, workload.rows);
    const pixels = Uint8Array.from(
      all.flatMap(({ values }) => values),
      (value) => Math.round(255 * value),
    );
    const train = { pixels, labels: all.map(({ label }) => label) };
    return () => engine.Trainer.with_images(settings, { shape: [1, SIDE, SIDE], train });
  }
  const table = tableOf(workload);
  return () => engine.Trainer.with_table(settings, table);
}

/** A run that has diverged stops working, which would look very fast. */
export function checkRunning(trainer, workload) {
  if (trainer.metrics().diverged) throw new Error(`Spiral Lab diverged on ${JSON.stringify(workload)}`);
}
