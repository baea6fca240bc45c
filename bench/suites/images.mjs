// A training step on images, beside ConvNetJS, TF.js and jax-js.

import { microseconds, ratio, table } from "../lib/markdown.mjs";
import { describe, IMAGE_WORKLOADS } from "../lib/workloads.mjs";

export default async function images(session) {
  const rows = [];
  let names = [];
  for (const [name, workload] of Object.entries(IMAGE_WORKLOADS)) {
    const { ours, split, ...peers } = await session.call("stepOnCores", workload, session.timing);
    const times = Object.values(peers);
    const lead = (time) => `**${ratio(Math.min(...times) / time)}**`;
    rows.push([
      `**${name}** ${describe(workload)}`,
      ...[...times, ours].map(microseconds),
      lead(ours),
      microseconds(split),
      lead(split),
    ]);
    names = Object.keys(peers);
  }
  const ours = ["Spiral Lab", "Against the fastest", "On all cores", "Against the fastest"];
  return table(["Microseconds per training step", ...names, ...ours], rows);
}
