// Trains in short slices at the chosen pace, so that the worker answers within a frame.

import { DataParallel, webWorkerStarter } from "../../../js/data-parallel.js";
import { type Lab, WorkerTuner } from "../../../pkg/lean/spiral_lab.js";
import type { Pace } from "../protocol.ts";

const SLICE_MS = 3;
/** A run that falls behind its pace catches up by this much at most. */
const BACKLOG_SECONDS = 0.25;

/** Steps by hand that take this long count as a run, which Pause can stop. */
const LONG_STEP_MS = 400;

const startHelper = webWorkerStarter(
  () => new Worker(new URL("./helper.worker.ts", import.meta.url), { type: "module" }),
);

export class Runner {
  pace: Pace = { playing: false, stepsPerSecond: 1, stopEpoch: null, cores: 1, workers: null };
  private parallel: DataParallel | undefined;
  /** Steps that the pace allows and that have not been made, as of `dueCountedAt`. */
  private dueSteps = 0;
  private dueCountedAt = 0;
  /** Steps asked for with the Step button. */
  private requestedSteps = 0;
  private requestedAt = 0;
  /** The user has chosen to train this run on past the epoch to stop at. */
  private isPastStop = false;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isQueued = false;
  /** A slice is under way, perhaps waiting for helpers. */
  private isBusy = false;
  // Unlike a timer, a message to oneself comes without delay, yet lets the page's messages in.
  private readonly channel = new MessageChannel();

  constructor(private readonly lab: () => Lab) {
    // Left unhandled, a rejection would not reach the page as this worker's failure.
    this.channel.port1.onmessage = () => {
      this.isQueued = false;
      if (!this.isBusy) this.slice().catch(reportError);
    };
  }

  private get stopEpoch(): number | null {
    // A run that is before the stop again, as after Reset, stops there again.
    this.isPastStop &&= !this.lab().may_step(this.pace.stopEpoch);
    return this.isPastStop ? null : this.pace.stopEpoch;
  }

  get mayStep(): boolean {
    return this.lab().may_step(this.stopEpoch);
  }

  get isAtStop(): boolean {
    return this.stopEpoch !== null && !this.mayStep && this.lab().may_step(Infinity);
  }

  get isTraining(): boolean {
    return this.requestedSteps > 0 || (this.pace.playing && this.mayStep);
  }

  get isInLongStep(): boolean {
    return this.requestedSteps > 0 && performance.now() - this.requestedAt > LONG_STEP_MS;
  }

  setPace(pace: Pace): void {
    if (pace.playing && !this.pace.playing) {
      this.dueSteps = 1;
      this.dueCountedAt = performance.now();
    }
    if (pace.stopEpoch !== this.pace.stopEpoch) this.isPastStop = false;
    this.pace = pace;
    this.parallel ??= new DataParallel(startHelper, new WorkerTuner(), pace);
    this.resume();
  }

  passStop(): void {
    this.isPastStop ||= this.isAtStop;
    this.resume();
  }

  addSteps(steps: number): void {
    if (this.requestedSteps === 0) this.requestedAt = performance.now();
    this.requestedSteps += steps;
    this.resume();
  }

  cancelSteps(): void {
    this.requestedSteps = 0;
    this.resume();
  }

  /** For work that is not training. */
  aside<T>(work: () => T): T {
    return this.parallel ? this.parallel.aside(work) : work();
  }

  resume(): void {
    clearTimeout(this.timer);
    if (this.isQueued || this.isBusy || !this.isTraining) return;
    this.isQueued = true;
    this.channel.port2.postMessage(null);
  }

  private async slice(): Promise<void> {
    // A message takes a while to come round. At full speed, the next is sent before the work.
    if (this.pace.stepsPerSecond === Infinity) this.resume();
    this.isBusy = true;
    if (this.requestedSteps > 0) {
      // A step asked for by hand is made even by a resting run.
      const made = await this.advance(this.requestedSteps, Infinity);
      this.requestedSteps = this.lab().may_step(Infinity) ? Math.max(this.requestedSteps - made, 0) : 0;
    } else if (this.pace.playing) {
      this.countDueSteps();
      const made = await this.advance(Math.floor(this.dueSteps), this.stopEpoch);
      this.dueSteps -= made;
    }
    this.isBusy = false;
    if (this.requestedSteps > 0 || this.dueSteps >= 1 || !this.isTraining) return this.resume();
    const wait = (1000 * (1 - this.dueSteps)) / this.pace.stepsPerSecond;
    this.timer = setTimeout(() => this.resume(), Math.max(wait, 4));
  }

  /** Makes at most `steps` steps in a few milliseconds, and says how many. */
  private async advance(steps: number, stopEpoch: number | null): Promise<number> {
    const lab = this.lab();
    if (steps < 1 || lab.end_on_best(stopEpoch) || !lab.may_step(stopEpoch)) return 0;
    if (!this.parallel?.suits(lab)) return lab.advance(steps, SLICE_MS, stopEpoch);
    // The page's commands get in while helpers work. After Pause, no step may land any more.
    const isWanted = () => this.lab() === lab && this.isTraining;
    return (await this.parallel.round(lab, isWanted)) ? 1 : 0;
  }

  private countDueSteps(): void {
    const now = performance.now();
    const rate = this.pace.stepsPerSecond;
    const added = rate === Infinity ? rate : (rate * (now - this.dueCountedAt)) / 1000;
    this.dueSteps = Math.min(this.dueSteps + added, 1 + rate * BACKLOG_SECONDS);
    this.dueCountedAt = now;
  }
}
