// Thirty seeded workloads that nobody tuned for, early in the run and late, when subnormal numbers appear.

import { figure, microseconds, ratio, table } from "../lib/markdown.mjs";
import { seeded } from "../lib/random.mjs";
import { ACTIVATIONS, describe, OPTIMIZERS, PLAIN, weightShapes } from "../lib/workloads.mjs";

const COUNT = 30;
const LATE_STEPS = 50_000;
const LARGE_DATA = 100_000;

function drawWorkloads() {
  const random = seeded(987654321);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  return Array.from({ length: COUNT }, (_, index) => {
    const classes = pick([2, 4, 5, 10]);
    const batch = pick([1, 5, 32, 100, 1000]);
    const inputs = pick([2, 2, 2, 100]);
    const large = pick([false, false, true]) && inputs === 2;
    return {
      ...PLAIN,
      inputs,
      hidden: Array.from({ length: pick([1, 2, 3]) }, () => pick([3, 7, 16, 33, 100, 200])),
      classes,
      batch,
      rows: large ? LARGE_DATA : classes * batch * Math.ceil(100 / batch),
      // Taken in turn, so that every one is sure to appear.
      activation: ACTIVATIONS[index % ACTIVATIONS.length],
      optimizer: OPTIMIZERS[(index + Math.floor(index / ACTIVATIONS.length)) % OPTIMIZERS.length],
      dropout: pick([0, 0, 0.2]),
    };
  });
}

/** Of the matrix products alone: three a layer, but the first layer passes no gradient back. */
function operationsPerStep(workload) {
  const products = weightShapes(workload).map(
    ([inputs, neurons], layer) => inputs * neurons * (layer === 0 ? 2 : 3),
  );
  return 2 * workload.batch * products.reduce((sum, count) => sum + count);
}

export default async function random(session) {
  const lateRun = { steps: LATE_STEPS, ms: session.quick ? 20 : 10_000 };
  const timing = session.quick ? session.timing : { rounds: 3, roundMs: 100 };
  const rows = [];
  for (const workload of drawWorkloads()) {
    const { times, reached } = await session.call("earlyAndLate", workload, lateRun, timing);
    const { early, late, ...peers } = times;
    const [peer, peerTime] = Object.entries(peers).sort(([, a], [, b]) => a - b)[0];
    const slower = Math.max(early, late);
    rows.push({
      lead: peerTime / slower,
      cells: [
        `${describe(workload)}, ${figure(workload.rows)} rows`,
        `${peer} ${microseconds(peerTime)}`,
        microseconds(early),
        microseconds(late),
        reached.toLocaleString("en-US"),
        figure(operationsPerStep(workload) / slower / 1e6),
      ],
    });
  }
  const header = [
    "Microseconds per training step",
    "Fastest peer",
    "Early",
    "Late",
    "Late is after step",
    "GFLOP/s",
  ];
  return [
    table(
      [...header, "Against the peer"],
      rows.sort((a, b) => a.lead - b.lead).map(({ cells, lead }) => [...cells, `**${ratio(lead)}**`]),
    ),
    `Worst first. The last two columns take the slower of early and late. A run that needs more than ${lateRun.ms / 1000} s ` +
      `to reach step ${figure(LATE_STEPS)} is timed where it got to. Peers are timed early only, and run a cheaper option ` +
      "in place of one that they lack.",
  ].join("\n\n");
}
