// The workers that sweeps, repeats and diagnoses share. A call carries all its own state, so when a worker dies,
// another simply makes the call again.

import { spawn, WorkerLost } from "../../workers/spawn.ts";
import { cores } from "../cores.ts";
import { withImages } from "../images/on-demand.ts";
import type { Brief, DiagnosisBrief, PoolWorker } from "./protocol.ts";

/** Each worker has its own copy of the data, so a large machine gets no more than this. */
const MOST_WORKERS = 16;
const ATTEMPTS = 3;
const IDLE_MS = 30_000;

export const poolSize = cores.workers ?? Math.min(cores.cores, MOST_WORKERS);

class Member {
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

  async call(id: number, brief: Brief | DiagnosisBrief, method: string, args: unknown[]): Promise<unknown> {
    const { api, answerTo } = this.worker;
    clearTimeout(this.idleTimer);
    this.calls++;
    const opening = this.opened.get(id) ?? withImages(api.provideImages, () => api.open(id, brief));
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

let members: Member[] = [];
let lastId = 0;

function dropEnded(): void {
  members = members.filter(({ worker }) => !worker.hasEnded());
}

/** Starts the workers ahead of their first call. */
export function warmPool(): void {
  dropEnded();
  while (members.length < poolSize) members.push(new Member());
}

function leastBusy(): Member {
  dropEnded();
  if (members.length < poolSize && members.every(({ calls }) => calls > 0)) members.push(new Member());
  return members.reduce((best, member) => (member.calls < best.calls ? member : best));
}

type Methods<T> = { [M in Exclude<keyof T, "free" | symbol>]: Extract<T[M], (...args: never[]) => unknown> };

/** A Rust `Sweep` or `Diagnosis` that is present in every worker of the pool. */
export class Pooled<T> {
  private readonly id = ++lastId;

  constructor(private readonly brief: Brief | DiagnosisBrief) {}

  async call<M extends keyof Methods<T> & string>(
    method: M,
    ...args: Parameters<Methods<T>[M]>
  ): Promise<ReturnType<Methods<T>[M]>> {
    for (let attempt = 1; ; attempt++) {
      try {
        return (await leastBusy().call(this.id, this.brief, method, args)) as ReturnType<Methods<T>[M]>;
      } catch (error) {
        if (!(error instanceof WorkerLost) || attempt === ATTEMPTS) throw error;
      }
    }
  }

  /** Frees the workers' copies of the data. No call may be under way. */
  close(): void {
    for (const member of members) member.close(this.id);
  }
}
