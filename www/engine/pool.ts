// The workers that sweeps and repeats share. A call carries all its own state, so when a worker dies,
// another simply makes the call again.

import type { Sweep } from "../../pkg/full/spiral_lab.js";
import { cores } from "../state/cores.ts";
import type { Brief, PoolWorker, SweepMethod } from "./pool-protocol.ts";
import { spawn } from "./spawn.ts";

/** Each worker has its own copy of the data, so a large machine gets no more than this. */
const MOST_WORKERS = 16;
const ATTEMPTS = 3;
const IDLE_MS = 30_000;

export const poolSize = cores.workers ?? Math.min(cores.cores, MOST_WORKERS);

class WorkerLost extends Error {}

class Member {
  private readonly worker = spawn<PoolWorker>(
    new Worker(new URL("./pool.worker.ts", import.meta.url), { type: "module" }),
  );
  private readonly opened = new Map<number, Promise<void>>();
  /** The calls under way, each as the way to fail it. */
  readonly calls = new Set<(error: Error) => void>();
  private idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    members.add(this);
    void this.worker.died.then((cause) => this.end(cause));
    this.idle();
  }

  async call(id: number, brief: Brief, method: SweepMethod, args: unknown[]): Promise<unknown> {
    clearTimeout(this.idleTimer);
    const opening = this.opened.get(id) ?? this.worker.api.open(id, brief);
    this.opened.set(id, opening);
    let fail: (error: Error) => void = () => {};
    try {
      return await new Promise((resolve, reject) => {
        fail = reject;
        this.calls.add(fail);
        opening
          .then(() => this.worker.api.call(id, method, args))
          .then(resolve, (error) => {
            // After a trap or a failed download, this worker is of no more use.
            if (error.name === "Error") reject(error);
            else this.end(error.name === "RuntimeError" ? "it failed" : "it could not be loaded");
          });
      });
    } finally {
      this.calls.delete(fail);
      if (this.calls.size === 0) this.idle();
    }
  }

  private idle(): void {
    this.idleTimer = setTimeout(() => this.end("it was idle"), IDLE_MS);
  }

  close(id: number): void {
    if (this.opened.delete(id)) void this.worker.api.close(id);
  }

  end(cause: string): void {
    members.delete(this);
    this.worker.stop();
    for (const fail of this.calls) fail(new WorkerLost(`A worker stopped, because ${cause}.`));
  }
}

const members = new Set<Member>();
let lastId = 0;

/** Starts the workers ahead of their first call. */
export function warmPool(): void {
  while (members.size < poolSize) new Member();
}

function leastBusy(): Member {
  const [member] = [...members].sort((a, b) => a.calls.size - b.calls.size);
  return member && (member.calls.size === 0 || members.size >= poolSize) ? member : new Member();
}

/** A Rust `Sweep` that is present in every worker of the pool. */
export class PooledSweep {
  private readonly id = ++lastId;

  constructor(private readonly brief: Brief) {}

  async call<M extends SweepMethod>(method: M, ...args: Parameters<Sweep[M]>): Promise<ReturnType<Sweep[M]>> {
    for (let attempt = 1; ; attempt++) {
      try {
        return (await leastBusy().call(this.id, this.brief, method, args)) as ReturnType<Sweep[M]>;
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
