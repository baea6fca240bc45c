// Runs the trials of a diagnosis on the pool. Rust says which to run, and what they show.

import { signal } from "@preact/signals";
import type { Diagnosis, Look, Outcome, Overview, Trial, Verdict } from "../../../pkg/full/spiral_lab.js";
import { Pooled, poolSize } from "./pool.ts";
import type { DiagnosisSpec } from "./protocol.ts";

/** Short, so that an edit frees the cores soon. */
const SLICE_MS = 60;
/** One core is left to the page where there are more than two. Further trials at once are seldom needed. */
const WORKERS = Math.min(poolSize, Math.max(2, poolSize - 1), 4);

export class TrialRunner {
  /** By the trial's index, in the order in which they ended. */
  readonly finished = signal<ReadonlyMap<number, Trial>>(new Map());
  readonly verdict = signal<Verdict | undefined>(undefined);
  readonly overview = signal<Overview | undefined>(undefined);
  private readonly diagnosis: Pooled<Diagnosis>;
  private readonly underWay = new Map<number, Promise<void>>();
  private isStopped = false;

  constructor(
    spec: DiagnosisSpec,
    private readonly look: () => Look,
  ) {
    this.diagnosis = new Pooled(spec);
  }

  /** Runs trials until there is a verdict. */
  async run(): Promise<void> {
    this.overview.value = await this.diagnosis.call("overview");
    await this.work(async () => {
      const outcomes: (Outcome | undefined)[] = [];
      for (const [index, trial] of this.finished.peek()) outcomes[index] = trial.outcome;
      const { verdict, wanted } = await this.diagnosis.call("next", outcomes);
      if (verdict) this.verdict.value = verdict;
      return wanted;
    });
  }

  /** Runs the single changes that the verdict did not need. */
  async runTheRest(): Promise<void> {
    await this.work(async () => {
      const singles = this.overview.peek()?.singles ?? [];
      return singles.filter((index) => !this.finished.peek().has(index));
    });
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.allSettled(this.underWay.values());
    this.diagnosis.close();
  }

  /** Keeps the workers busy with the first trials that `findWanted` names, until it names none. */
  private async work(findWanted: () => Promise<number[]>): Promise<void> {
    while (!this.isStopped) {
      const known = this.finished.peek();
      const wanted = await findWanted();
      if (wanted.length === 0 || this.isStopped) return;
      for (const index of wanted) {
        const isNew = !this.underWay.has(index) && !this.finished.peek().has(index);
        if (!isNew || this.underWay.size >= WORKERS) continue;
        const trial = this.train(index).finally(() => this.underWay.delete(index));
        // A failure counts only while somebody waits for the trial.
        trial.catch(() => {});
        this.underWay.set(index, trial);
      }
      if (known === this.finished.peek()) await Promise.race(this.underWay.values());
    }
  }

  private async train(index: number): Promise<void> {
    let state: Uint8Array | undefined;
    while (!this.isStopped) {
      const answer = await this.diagnosis.call("advance", index, state, SLICE_MS, this.look());
      if (!(answer instanceof Uint8Array)) {
        this.finished.value = new Map(this.finished.peek()).set(index, answer);
        return;
      }
      state = answer;
    }
  }
}
