// Trains in short slices at the chosen pace, so that the worker answers within a frame.

import type { Lab } from "../../../pkg/lean/spiral_lab.js";
import type { Pace } from "../protocol.ts";

const SLICE_MS = 3;
/** A run that falls behind its pace catches up by this much at most. */
const BACKLOG_SECONDS = 0.25;

export class Runner {
  private pace: Pace = { playing: false, stepsPerSecond: 1, stopEpoch: null };
  /** Steps that the pace has earned, as of `earnedAt`. */
  private credit = 0;
  private earnedAt = 0;
  /** Steps asked for with the Step button. */
  private owed = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isQueued = false;
  // Unlike a timer, a message to oneself comes without delay, yet lets the page's messages in.
  private readonly channel = new MessageChannel();

  constructor(private readonly lab: () => Lab) {
    this.channel.port1.onmessage = () => {
      this.isQueued = false;
      this.slice();
    };
  }

  get mayStep(): boolean {
    return this.lab().may_step(this.pace.stopEpoch);
  }

  get isTraining(): boolean {
    return this.owed > 0 || (this.pace.playing && this.mayStep);
  }

  setPace(pace: Pace): void {
    if (pace.playing && !this.pace.playing) [this.credit, this.earnedAt] = [1, performance.now()];
    this.pace = pace;
    this.resume();
  }

  addSteps(steps: number): void {
    this.owed += steps;
    this.resume();
  }

  cancelSteps(): void {
    this.owed = 0;
    this.resume();
  }

  resume(): void {
    clearTimeout(this.timer);
    if (this.isQueued || !this.isTraining) return;
    this.isQueued = true;
    this.channel.port2.postMessage(null);
  }

  private slice(): void {
    if (this.owed > 0) {
      // A step asked for by hand is made even by a resting run.
      this.owed -= this.lab().advance(this.owed, SLICE_MS, Infinity);
      if (!this.lab().may_step(Infinity)) this.owed = 0;
    } else if (this.pace.playing) {
      this.earn();
      this.credit -= this.lab().advance(Math.floor(this.credit), SLICE_MS, this.pace.stopEpoch);
      if (this.credit < 1 && this.mayStep) {
        const wait = (1000 * (1 - this.credit)) / this.pace.stepsPerSecond;
        this.timer = setTimeout(() => this.resume(), Math.max(wait, 4));
        return;
      }
    }
    this.resume();
  }

  private earn(): void {
    const [now, rate] = [performance.now(), this.pace.stepsPerSecond];
    const earned = rate === Infinity ? rate : (rate * (now - this.earnedAt)) / 1000;
    this.credit = Math.min(this.credit + earned, 1 + rate * BACKLOG_SECONDS);
    this.earnedAt = now;
  }
}
