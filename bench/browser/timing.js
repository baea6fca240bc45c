// A job is `{ run(count), reset?(), most? }`: `run` does the work `count` times, never more than
// `most`, and `reset` prepares for it off the clock.

/** A job that is this slow has given a steady figure before its rounds are up. */
const PATIENCE_MS = 3000;

/** Milliseconds for each job to run once: the best of several rounds, taken in turns, after a warm-up. */
export async function race(jobs, { rounds, roundMs }) {
  const runners = Object.entries(jobs).map(([name, job]) => ({
    name,
    job,
    count: 1,
    best: Infinity,
    spent: 0,
  }));
  for (const runner of runners) {
    await runner.job.run(1); // compiles
    await timeRound(runner, roundMs);
  }
  for (let round = 0; round < rounds; round++) {
    for (const runner of runners.filter(({ spent }) => spent < PATIENCE_MS)) {
      const start = performance.now();
      runner.best = Math.min(runner.best, await timeRound(runner, roundMs));
      runner.spent += performance.now() - start;
    }
  }
  return Object.fromEntries(runners.map(({ name, best }) => [name, best]));
}

async function timeRound(runner, roundMs) {
  const { run, reset, most = Infinity } = runner.job;
  const end = performance.now() + roundMs;
  let elapsed = 0;
  let done = 0;
  do {
    reset?.();
    const start = performance.now();
    await run(runner.count);
    const took = performance.now() - start;
    elapsed += took;
    done += runner.count;
    // The browser's clock ticks every 0.1 ms, so each reading should span many ticks.
    if (took < roundMs / 8) runner.count = Math.min(runner.count * 2, most);
  } while (performance.now() < end || elapsed === 0);
  return elapsed / done;
}

/** A job that calls `work`, which may be asynchronous. */
export const repeating = (work) => ({
  async run(count) {
    for (let i = 0; i < count; i++) await work();
  },
});
