// What each option costs beside plain ReLU. One that fell off the SIMD path would stand out.

import { microseconds, ratio, table } from "../lib/markdown.mjs";
import { ACTIVATIONS, describe, OPTIMIZERS, WORKLOADS } from "../lib/workloads.mjs";

// The book workload spends its time on samples and the medium one on weights, so each shows other costs.
const BASES = [WORKLOADS.book, WORKLOADS.medium];

const each = (field, values, plain) =>
  Object.fromEntries(
    values.filter((value) => value !== plain).map((value) => [`${field} ${value}`, { [field]: value }]),
  );

const OPTIONS = {
  plain: {},
  ...each("activation", [...ACTIVATIONS, "step"], "relu"),
  ...each("optimizer", OPTIMIZERS, "adam"),
  "binary cross-entropy": { changes: { loss: "sigmoid_binary_cross_entropy" } },
  "half squared error": { changes: { loss: "half_squared_error" } },
  "L1 penalty": { changes: { l1: 1e-4 } },
  "L2 penalty": { changes: { l2: 1e-4 } },
  dropout: { dropout: 0.2 },
};

export default async function options(session) {
  const columns = [];
  for (const base of BASES) {
    const variants = Object.entries(OPTIONS).map(([name, option]) => [name, { ...base, ...option }]);
    columns.push(await session.call("steps", Object.fromEntries(variants), session.timing));
  }
  return table(
    ["Microseconds per training step", ...BASES.flatMap((base) => [describe(base), "Against plain"])],
    Object.keys(OPTIONS).map((name) => [
      name,
      ...columns.flatMap((times) => [microseconds(times[name]), ratio(times[name] / times.plain)]),
    ]),
  );
}
