// The finished 512 × 512 boundary picture, beside the peers' bare 512 × 512 predictions.

import { figure, ratio, table } from "../lib/markdown.mjs";
import { WORKLOADS } from "../lib/workloads.mjs";

const SIDE = 512;
/** Enough training for an intricate boundary, which is what makes a picture slow. */
const STEPS = { tiny: 40_000, book: 3000, medium: 6000, large: 300 };

export default async function picture(session) {
  const rows = [];
  for (const [name, workload] of Object.entries(WORKLOADS)) {
    const trained = { ...workload, rate: name === "large" ? 0.003 : Math.max(0.01, workload.rate) };
    const { ours, ...peers } = await session.call("picture", trained, STEPS[name], SIDE, session.timing);
    const fastest = Math.min(...Object.values(peers));
    rows.push([`**${name}**`, figure(fastest), figure(ours), `**${ratio(fastest / ours)}**`]);
  }
  return table(
    [`Milliseconds at ${SIDE} × ${SIDE}`, "Fastest peer's prediction", "Finished picture", "Ratio"],
    rows,
  );
}
