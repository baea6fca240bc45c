// Data for the peers. Their batches are cut in advance, off the clock; Spiral Lab shuffles and gathers
// its own on the clock.

import { seeded } from "../lib/random.mjs";

const MOST_BATCHES = 200;

/** Points of a spiral, class after class in turn. Columns after the first two are noise, as are images. */
export function samples({ inputs, classes, isImage }, count) {
  const random = seeded(20250101);
  return Array.from({ length: count }, (_, index) => {
    const label = index % classes;
    if (isImage)
      return { label, values: Array.from({ length: inputs }, () => Math.ceil(255 * random()) / 255) };
    const radius = random();
    const angle = 2.5 * (4 * label + 4 * radius + 0.7 * (random() - 0.5));
    const noise = Array.from({ length: inputs - 2 }, () => 2 * random() - 1);
    return { label, values: [radius * Math.sin(angle), radius * Math.cos(angle), ...noise] };
  });
}

/** `{ inputs, labels, targets }` for each batch, as arrays of rows; the targets are one-hot. */
export function batches(workload) {
  const { rows, batch, classes } = workload;
  const count = Math.min(rows / batch, MOST_BATCHES);
  const all = samples(workload, count * batch);
  return Array.from({ length: count }, (_, index) => {
    const chosen = all.slice(index * batch, (index + 1) * batch);
    return {
      inputs: chosen.map(({ values }) => values),
      labels: chosen.map(({ label }) => label),
      targets: chosen.map(({ label }) => Array.from({ length: classes }, (_, c) => Number(c === label))),
    };
  });
}

/** A function that returns the items one after another, without end. */
export function cycle(items) {
  let next = 0;
  return () => items[next++ % items.length];
}

/** The cell centers of a square grid over ±1, as rows. */
export function grid(side) {
  const center = (cell) => (2 * cell + 1) / side - 1;
  return Array.from({ length: side * side }, (_, i) => [center(i % side), -center(Math.floor(i / side))]);
}
