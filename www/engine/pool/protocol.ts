// What the page and the pool's workers say to each other.

import type { Design, Sweep } from "../../../pkg/full/spiral_lab.js";

/** All that a worker needs to set up a sweep. */
export interface Brief {
  /** A saved run, for its data and settings. */
  file: Uint8Array;
  design: Design;
  steps: number;
}

export type SweepMethod = Exclude<keyof Sweep, "free" | symbol>;

export interface PoolWorker {
  open(id: number, brief: Brief): Promise<void>;
  call(id: number, method: SweepMethod, args: unknown[]): unknown;
  close(id: number): void;
}
