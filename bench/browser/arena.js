// The measurements that run inside Chromium. All return milliseconds.

import { Cores, Lab } from "../../js/index.js";
import { grid } from "./data.js";
import { checkRunning, trainerFactory } from "./engine.js";
import { createPeers } from "./peers.js";
import { race, repeating } from "./timing.js";

const EARLY_STEPS = 1000;

const stepping = (trainer) => ({ run: (steps) => trainer.step(steps) });
const jobsOf = (peers, job) => Object.fromEntries(peers.map(({ name, model }) => [name, job(model)]));
const training = (model) => ({ run: model.train });

/** A training step and a grid of predictions, for the engine (`ours`) and each peer. `split` is the grid through `Cores`. */
export async function stepAndGrid(workload, side, timing) {
  const trainer = (await trainerFactory(workload))();
  const peers = await createPeers(workload);
  const step = await race({ ours: stepping(trainer), ...jobsOf(peers, training) }, timing);
  checkRunning(trainer, workload);
  for (const peer of peers) await peer.checkLearning();

  const [cells, cores] = [grid(side), new Cores()];
  const predictions = {
    ours: repeating(() => trainer.predict_grid(side, side)),
    split: repeating(() => cores.predict_grid(trainer, side, side)),
    ...jobsOf(peers, (model) => repeating(model.predictor(cells))),
  };
  return { step, grid: await race(predictions, timing).finally(() => cores.close()) };
}

/** A training step of each peer, and of the engine on one core (`ours`) and through `Cores` (`split`). */
export async function stepOnCores(workload, timing) {
  const newTrainer = await trainerFactory(workload);
  const [alone, split, cores] = [newTrainer(), newTrainer(), new Cores()];
  const peers = await createPeers(workload);
  await cores.step(split, 300);
  const ours = { ours: stepping(alone), split: { run: (steps) => cores.step(split, steps) } };
  const times = await race({ ...ours, ...jobsOf(peers, training) }, timing);
  for (const trainer of [alone, split]) checkRunning(trainer, workload);
  for (const peer of peers) await peer.checkLearning();
  return times;
}

/** A training step of the engine alone, for each of some named workloads. */
export async function steps(workloads, timing) {
  const trainers = [];
  for (const [name, workload] of Object.entries(workloads)) {
    trainers.push({ name, workload, trainer: (await trainerFactory(workload))() });
  }
  const times = await race(
    Object.fromEntries(trainers.map(({ name, trainer }) => [name, stepping(trainer)])),
    timing,
  );
  for (const { trainer, workload } of trainers) checkRunning(trainer, workload);
  return times;
}

/** A step of the engine within its first thousand, and after as many of `late.steps` as fit in `late.ms`. */
export async function earlyAndLate(workload, late, timing) {
  const newTrainer = await trainerFactory(workload);
  const old = newTrainer();
  const end = performance.now() + late.ms;
  let reached = 0;
  for (; reached < late.steps && performance.now() < end; reached += 10) old.step(10);

  let young = newTrainer();
  const earlyJob = {
    most: EARLY_STEPS,
    run: (steps) => young.step(steps),
    reset() {
      young.free();
      young = newTrainer();
      young.step(); // shuffles a whole epoch, which these few steps should not pay for
    },
  };
  const peers = await createPeers(workload);
  const times = await race({ early: earlyJob, late: stepping(old), ...jobsOf(peers, training) }, timing);
  checkRunning(old, workload);
  for (const peer of peers) await peer.checkLearning();
  return { times, reached };
}

/** The page's finished picture of a trained network, and each peer's predictions for as many pixels. */
export async function picture(workload, trainingSteps, side, timing) {
  const trainer = (await trainerFactory(workload))();
  trainer.step(trainingSteps);
  const lab = new Lab();
  lab.open(trainer.save(), "");
  // A new spec each time, or the last picture would only be painted again.
  const spec = { width: side, height: side, view: trainer.extent(), line_width: 1.25, dark: false };
  let part;
  const ours = repeating(() => {
    spec.dark = !spec.dark;
    // As on the page, each picture is painted over the last.
    do part = lab.picture(spec, 4e8, part?.pixels);
    while (!part.finished);
  });
  // ConvNetJS would take a minute here, and is far from the fastest at grids.
  const peers = (await createPeers(workload)).filter(({ name }) => name !== "ConvNetJS");
  const cells = grid(side);
  return race({ ours, ...jobsOf(peers, (model) => repeating(model.predictor(cells))) }, timing);
}
export { calls, waits } from "./waits.js";
