// The workers that sweeps, repeats and diagnoses share. A call carries all its own state, so when a worker dies,
// another simply makes the call again.

import { spawn, WorkerLost } from "../../workers/spawn.ts";
import { cores } from "../cores.ts";
import { withImages } from "../images/on-demand.ts";
import type { DiagnosisSpec, PoolWorker, SweepSpec } from "./protocol.ts";

/** Each worker has its own copy of the data, so a large machine gets no more than this. */
const MOST_WORKERS = 16;
const ATTEMPTS = 3;
const IDLE_MS = 30_000;

export const poolSize = cores.workers ?? Math.min(cores.cores, MOST_WORKERS);

class PoolEntry {
  readonly worker = spawn<PoolWorker>(
    new Worker(new URL("../worker/pool.worker.ts", import.meta.url), { type: "module" }),
  );
  private readonly opened = new Map<number, Promise<void>>();
  /** How many calls are under way. */
  calls = 0;
  private idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    this.idle();
  }

  async call(id: number, spec: SweepSpec | DiagnosisSpec, method: string, args: unknown[]): Promise<unknown> {
    const { api, answerTo } = this.worker;
    clearTimeout(this.idleTimer);
    this.calls++;
    const opening = this.opened.get(id) ?? withImages(api.provideImages, () => api.open(id, spec));
    this.opened.set(id, opening);
    try {
      return await answerTo(opening.then(() => api.call(id, method, args)));
    } finally {
      this.calls--;
      if (this.calls === 0) this.idle();
    }
  }

  close(id: number): void {
    if (this.opened.delete(id)) void this.worker.api.close(id);
  }

  private idle(): void {
    this.idleTimer = setTimeout(() => this.worker.stop(), IDLE_MS);
  }
}

let entries: PoolEntry[] = [];
let lastId = 0;

function dropEnded(): void {
  entries = entries.filter(({ worker }) => !worker.hasEnded());
}

/** Starts the workers ahead of their first call. */
export function warmPool(): void {
  dropEnded();
  while (entries.length < poolSize) entries.push(new PoolEntry());
}

function leastBusy(): PoolEntry {
  dropEnded();
  if (entries.length < poolSize && entries.every(({ calls }) => calls > 0)) entries.push(new PoolEntry());
  return entries.reduce((best, entry) => (entry.calls < best.calls ? entry : best));
}

type Methods<T> = { [M in Exclude<keyof T, "free" | symbol>]: Extract<T[M], (...args: never[]) => unknown> };

/** A Rust `Sweep` or `Diagnosis` that is present in every worker of the pool. */
export class Pooled<T> {
  private readonly id = ++lastId;

  constructor(private readonly spec: SweepSpec | DiagnosisSpec) {}

  async call<M extends keyof Methods<T> & string>(
    method: M,
    ...args: Parameters<Methods<T>[M]>
  ): Promise<ReturnType<Methods<T>[M]>> {
    for (let attempt = 1; ; attempt++) {
      try {
        return (await leastBusy().call(this.id, this.spec, method, args)) as ReturnType<Methods<T>[M]>;
      } catch (error) {
        if (!(error instanceof WorkerLost) || attempt === ATTEMPTS) throw error;
      }
    }
  }

  /** Frees the workers' copies of the data. No call may be under way. */
  close(): void {
    for (const entry of entries) entry.close(this.id);
  }
}
