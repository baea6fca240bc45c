// A training step and a 128 × 128 grid of predictions, beside ConvNetJS, TF.js and jax-js.

import { figure, microseconds, ratio, table } from "../lib/markdown.mjs";
import { describe, WORKLOADS } from "../lib/workloads.mjs";

const SIDE = 128;

/** `split`, where there is one, is the engine's time through `Cores`. */
function comparison(title, results, format) {
  const rows = results.map(([name, { ours, split, ...peers }]) => {
    const times = Object.values(peers);
    const lead = (time) => `**${ratio(Math.min(...times) / time)}**`;
    return [name, ...[...times, ours].map(format), lead(ours), ...(split ? [lead(split)] : [])];
  });
  const { ours: _, split, ...peers } = results[0][1];
  return table(
    [title, ...Object.keys(peers), "Spiral Lab", "Lead", ...(split ? ["On all cores"] : [])],
    rows,
  );
}

export default async function peers(session) {
  const steps = [];
  const grids = [];
  for (const [name, workload] of Object.entries(WORKLOADS)) {
    const { step, grid } = await session.call("stepAndGrid", workload, SIDE, session.timing);
    steps.push([`**${name}** ${describe(workload)}`, step]);
    grids.push([`**${name}**`, grid]);
  }
  return [
    comparison("Microseconds per training step", steps, microseconds),
    comparison(`Milliseconds per ${SIDE} × ${SIDE} grid`, grids, figure),
    "The lead is over the fastest peer. ConvNetJS has no Adam and runs AdaGrad in its place.",
  ].join("\n\n");
}
