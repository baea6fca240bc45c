// Auto-fit: a worker of its own tries the penalties, and the run is then trained as the best one was.

import { computed, effect, signal } from "@preact/signals";
import type { Fit } from "../../pkg/full/spiral_lab.js";
import { call, command, engine } from "../engine/client.ts";
import { type FullWorker, spawnFull } from "../engine/full.ts";
import { short } from "../format.ts";
import { change, pause } from "./actions.ts";
import { dataKey } from "./baselines.ts";
import { complain, notify } from "./notices.ts";
import { setup } from "./store.ts";

/** Everything that the search depends on. */
const problem = computed(() => JSON.stringify([dataKey.value, { ...setup.value.settings, l2: 0 }]));

const search = signal<{ problem: string; fit?: Fit } | null>(null);
const worker = signal<FullWorker | null>(null);

export const isFitting = computed(() => worker.value !== null);
/** What has been tried, for as long as it holds for the run on show. */
export const tried = computed(() => (search.value?.problem === problem.value ? search.value.fit : undefined));

export function stopFit(): void {
  worker.peek()?.stop();
  worker.value = null;
}

effect(() => {
  if (!worker.value || search.value?.problem === problem.value) return;
  stopFit();
  notify("Auto-fit stopped, because the data or the settings changed.");
});

export async function startFit(): Promise<void> {
  stopFit();
  pause();
  const [own, started] = [spawnFull(), problem.value];
  search.value = { problem: started };
  worker.value = own;
  try {
    const saved = await call("save");
    let fit: Fit | undefined;
    while (fit?.left !== 0) {
      fit = await own.call("continue_fit", saved, fit?.trials ?? []);
      search.value = { problem: started, fit };
    }
    stopFit();
    await trainAs(fit.best).catch(complain);
  } catch (error) {
    if (worker.peek() !== own) return;
    stopFit();
    complain(error);
  }
}

/** Training gives the same bits wherever it runs, so this ends on the model that `Trainer.fit` does. */
async function trainAs({ l2, step }: Fit["best"]): Promise<void> {
  pause();
  await change(`Auto-fit: L2 penalty ${short(l2)}`, (next) => Object.assign(next, { l2 }), { restart: true });
  await command(() => engine.step(step));
}
