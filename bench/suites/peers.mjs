// A training step and a 128 × 128 grid of predictions, beside ConvNetJS, TF.js and jax-js.

import { figure, microseconds, ratio, table } from "../lib/markdown.mjs";
import { describe, WORKLOADS } from "../lib/workloads.mjs";

const SIDE = 128;

function comparison(title, results, format) {
  const { ours: _, ...firstPeers } = results[0][1];
  const rows = results.map(([name, { ours, ...peers }]) => {
    const times = Object.values(peers);
    return [name, ...times.map(format), format(ours), `**${ratio(Math.min(...times) / ours)}**`];
  });
  return table([title, ...Object.keys(firstPeers), "Spiral Lab", "Against the fastest"], rows);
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
    "One core each. ConvNetJS has no Adam and runs AdaGrad in its place.",
  ].join("\n\n");
}
