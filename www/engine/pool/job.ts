// Trains all the cells of a sweep side by side, a slice at a time, on the pool.

import { batch, signal } from "@preact/signals";
import type { Look, Sweep, SweepPlan } from "../../../pkg/full/spiral_lab.js";
import { Pooled, poolSize } from "./pool.ts";
import type { SweepSpec } from "./protocol.ts";

export type Cell = ReturnType<Sweep["advance"]>;

/** How far a job had come, with each begun cell's state by its index. */
export interface Progress {
  states: Map<number, Uint8Array>;
  seconds: number;
}

/** Every cell is shown at these shares of its steps. Most happens early. */
const STAGES = [0.04, 0.15, 0.35, 0.65, 1];
const SLICE_MS = 150;
/** Results are shown in batches, to leave the cores to the training. */
const SHOW_EVERY_MS = 200;

export class Job {
  readonly cells;
  readonly isRunning = signal(false);
  /** The share of the work that is done. */
  readonly progress = signal(0);
  /** Spent on it so far. */
  readonly seconds = signal(0);
  private readonly latest: (Cell | undefined)[];
  private readonly busy = new Set<number>();
  private lanes: Promise<unknown> = Promise.resolve();
  private countedAt = 0;
  private showTimer: ReturnType<typeof setTimeout> | undefined;

  private constructor(
    readonly sweep: Pooled<Sweep>,
    readonly plan: SweepPlan,
    private readonly look: () => Look,
  ) {
    this.latest = plan.seconds.map(() => undefined);
    this.cells = this.latest.map((cell) => signal(cell));
  }

  static async create(spec: SweepSpec, look: () => Look, progress?: Progress): Promise<Job> {
    const sweep = new Pooled<Sweep>(spec);
    try {
      const job = new Job(sweep, await sweep.call("plan"), look);
      if (progress) await job.resume(progress);
      return job;
    } catch (error) {
      sweep.close();
      throw error;
    }
  }

  /** Trains until every cell is finished or `stop` is called, and says whether all are finished. */
  async run(): Promise<boolean> {
    this.countedAt = performance.now();
    this.isRunning.value = true;
    // With a second call always waiting, no worker idles while the page takes in a result.
    const lanes = Array.from({ length: 2 * poolSize }, () => this.work());
    this.lanes = Promise.allSettled([this.lanes, ...lanes]);
    try {
      await Promise.all(lanes);
    } catch (error) {
      this.stop();
      throw error;
    }
    if (this.busy.size === 0) this.stop();
    return this.progress.value === 1;
  }

  /** Slices under way still end, and count. */
  stop(): void {
    batch(() => {
      this.show();
      this.isRunning.value = false;
    });
  }

  /** Draws the cells again, after a change of `look`. Those in training see to that themselves. */
  async redraw(): Promise<void> {
    await Promise.all(
      this.latest.map(async (cell, index) => {
        const redrawn = cell && !this.busy.has(index) && (await this.advance(index, 0));
        if (redrawn && this.latest[index] === cell) this.receive(index, redrawn);
      }),
    );
  }

  async discard(): Promise<void> {
    this.stop();
    await this.lanes;
    this.sweep.close();
  }

  private async resume({ states, seconds }: Progress): Promise<void> {
    const draw = async ([index, state]: [number, Uint8Array]) => {
      this.latest[index] = await this.sweep.call("advance", index, state, 0, SLICE_MS, this.look());
    };
    await Promise.all([...states].map(draw));
    this.seconds.value = seconds;
    this.show();
  }

  private async work(): Promise<void> {
    for (let index = this.next(); index !== undefined && this.isRunning.peek(); index = this.next()) {
      this.busy.add(index);
      try {
        const { dark } = this.look();
        this.receive(index, await this.advance(index, this.stageEnd(index)));
        if (dark !== this.look().dark) this.receive(index, await this.advance(index, 0));
      } finally {
        this.busy.delete(index);
      }
    }
  }

  private advance(index: number, last: number): Promise<Cell> {
    return this.sweep.call("advance", index, this.latest[index]?.state, last, SLICE_MS, this.look());
  }

  /** The cell that is furthest behind and, among equals, the slowest, so that all workers end together. */
  private next(): number | undefined {
    const waiting = [...this.latest.keys()].filter((index) => this.share(index) < 1 && !this.busy.has(index));
    const { seconds } = this.plan;
    return waiting.sort((a, b) => this.share(a) - this.share(b) || seconds[b] - seconds[a])[0];
  }

  private share(index: number): number {
    const metrics = this.latest[index]?.metrics;
    return metrics?.diverged ? 1 : (metrics?.step ?? 0) / this.plan.steps;
  }

  private stageEnd(index: number): number {
    const stage = STAGES.find((share) => share > this.share(index)) ?? 1;
    return Math.max(Math.ceil(stage * this.plan.steps), (this.latest[index]?.metrics.step ?? 0) + 1);
  }

  private receive(index: number, cell: Cell): void {
    this.latest[index] = cell;
    this.showTimer ??= setTimeout(() => batch(() => this.show()), SHOW_EVERY_MS);
  }

  private show(): void {
    clearTimeout(this.showTimer);
    this.showTimer = undefined;
    let left = 0;
    let total = 0;
    for (const [index, seconds] of this.plan.seconds.entries()) {
      this.cells[index].value = this.latest[index];
      left += seconds * (1 - this.share(index));
      total += seconds;
    }
    this.progress.value = 1 - left / total;
    if (this.isRunning.peek()) this.seconds.value += (performance.now() - this.countedAt) / 1000;
    this.countedAt = performance.now();
  }
}
