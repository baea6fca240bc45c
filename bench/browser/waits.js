// The engine's share of every other wait. Each job is timed once, as a user meets it, after one
// warm-up on the default network.

import * as engine from "../../js/index.js";

const PICTURE_WORK = 4e8;

/** The longest single call, and the total, of a job that goes on until it says that it is finished. */
function inParts(call) {
  let [longest, total] = [0, 0];
  for (let finished = false; !finished; ) {
    const start = performance.now();
    finished = call()?.finished !== false;
    const took = performance.now() - start;
    [longest, total] = [Math.max(longest, took), total + took];
  }
  return { longest, total };
}

function timeJobs(settings, steps) {
  const lab = new engine.Lab(settings);
  lab.advance(steps, Infinity, Infinity);
  const { plane, settings: all } = lab.setup();
  const view = { x_min: -1, x_max: 1, y_min: -1, y_max: 1 };
  const sizes = [...all.hidden.map(({ size }) => size), 3];
  const resize = (by) => ({
    settings: { ...all, hidden: all.hidden.map(({ size }) => ({ size: size + by })) },
  });
  // About the tile that the Network tab has room for.
  const tile = sizes[0] > 64 ? 8 : 32;
  const file = lab.save();
  const jobs = {
    "Scores of all points": () => lab.scores(),
    "Finished picture": () => lab.picture({ width: 520, height: 520, view }, PICTURE_WORK),
    "Neuron maps": () =>
      lab.layer_maps(
        plane,
        view,
        tile,
        false,
        sizes.map((size) => Math.ceil(Math.sqrt(size))),
        60,
      ),
    Untangling: () => lab.untangling(plane),
    Creases: () => lab.creases(plane, view),
    "Loss landscape": () => lab.landscape(480, 300, false),
    "Worked step, with its batch": () => lab.worked_step(null, [], null, null, true),
    "Noticing a symptom": () => lab.symptom(),
    "Scrub to the start": () => lab.rewind(0),
    "Scrub to the end": () => lab.rewind(steps),
    Resize: () => lab.edit(resize(-1), {}),
    Undo: () => lab.undo(),
    Save: () => lab.save(),
    Open: () => lab.open(file, ""),
    "Export NumPy": () => engine.export_numpy(file),
    "Export ONNX": () => engine.export_onnx(file),
    "Export predictions": () => engine.export_predictions(file),
  };
  const times = Object.fromEntries(Object.entries(jobs).map(([name, job]) => [name, inParts(job)]));
  lab.free();
  return times;
}

export async function waits(settings, steps) {
  await engine.init();
  timeJobs({}, 100);
  return timeJobs(settings, steps);
}

/** Milliseconds for calls of the JavaScript API that take or give arrays. */
export async function calls() {
  await engine.init();
  const network = new engine.Network({ inputs: 4, layers: [{ size: 16, activation: "relu" }, { size: 3 }] });
  const rows = (count, width) =>
    Array.from({ length: count }, () => Array.from({ length: width }, Math.random));
  const [inputs, targets] = [rows(100_000, 4), rows(100_000, 3)];
  const [flatInputs, flatTargets] = [inputs, targets].map((rows) => Float32Array.from(rows.flat()));
  const table = (count) =>
    `a,b,c,d,e,f,g,h,i,j,k,class\n${rows(count, 11)
      .map((row, k) => `${row.map((v) => v.toFixed(6))},kind ${k % 3}\n`)
      .join("")}`;
  const [small, large] = [table(95_000), table(950_000)].map((text) => new TextEncoder().encode(text));
  const thousand = (call) => () => inputs.slice(0, 1000).forEach(call);
  const jobs = {
    "`Network.predict`, 1,000 single samples": thousand((row) => network.predict(row)),
    "`Network.train`, 1,000 single samples": thousand((row, k) =>
      network.train(row, targets[k], { learning_rate: 0.01 }),
    ),
    "`Network.predict`, a batch of 100,000": () => network.predict(inputs),
    "The same as one `Float32Array`": () => network.predict(flatInputs),
    "`Network.train`, 100,000 in batches of 32": () => network.train(inputs, targets, { batch_size: 32 }),
    "The same from two `Float32Array`s": () => network.train(flatInputs, flatTargets, { batch_size: 32 }),
    [`\`read_table\`, ${Math.round(small.length / 1e6)} MB`]: () => engine.read_table(small),
    [`\`read_table\`, ${Math.round(large.length / 1e6)} MB`]: () => engine.read_table(large),
  };
  return Object.entries(jobs).map(([name, job]) => [name, Math.min(inParts(job).total, inParts(job).total)]);
}
