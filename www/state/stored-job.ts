// Stores a sweep or a pinned run, so that it outlasts a reload.

import { effect } from "@preact/signals";
import type { Cell, Job, Progress } from "../engine/pool/job.ts";
import type { Path } from "../storage/database.ts";
import { readRecords, replaceRecords } from "../storage/tab.ts";
import { WriteScheduler } from "../storage/write-scheduler.ts";
import { markChanged } from "./experiments.ts";
import { warnOfStorage } from "./notices.ts";

const SHORT_JOB_SECONDS = 3;

interface StoredCell {
  state: Uint8Array;
  /** Spent on the whole job by then. */
  seconds: number;
}

const isSameState = (one: Cell, other: Cell | undefined) =>
  one.metrics.step === other?.metrics.step && one.metrics.diverged === other.metrics.diverged;

let hasWarned = false;

function warn(error: unknown): void {
  if (!hasWarned)
    warnOfStorage(error, "your sweep and pinned runs. To keep a network, load it and use Save.");
  hasWarned = true;
}

/** One record that describes a job, and under it the state of each of the job's cells. */
export class StoredJob<About extends object> {
  private readonly scheduler = new WriteScheduler(() => this.write(), warn);
  /** The record that has yet to replace the stored one. */
  private unwritten: { about?: About } | undefined;
  private followed: { job: Job; stored: (Cell | undefined)[]; stop(): void } | undefined;

  constructor(private readonly path: Path) {}

  /** Gives nothing if storage cannot be read. The first write says what is wrong with it. */
  async read(): Promise<{ about: About; progress: Progress } | undefined> {
    const [first, ...rest] = await readRecords(this.path).catch(() => []);
    if (first?.[0].length !== 0) return undefined;
    const cells = rest as [Path, StoredCell][];
    const states = new Map(cells.map(([[, index], { state }]) => [Number(index), state]));
    const seconds = Math.max(0, ...cells.map(([, cell]) => cell.seconds));
    return { about: first[1] as About, progress: { states, seconds } };
  }

  /** Deletes what is stored, and stores `about` if it is given. */
  replace(about?: About): void {
    this.followed?.stop();
    this.followed = undefined;
    this.unwritten = { about };
    if (about) markChanged();
    this.scheduler.noteChange("soon");
    void this.scheduler.flush();
  }

  /** Stores the cells of `job` from now on. Those that it has already came from here. */
  follow(job: Job): void {
    const stop = effect(() => {
      // A short job is stored once, at its end.
      const isDue = !job.isRunning.value || job.seconds.value > SHORT_JOB_SECONDS;
      if (job.progress.value > 0 && isDue)
        this.scheduler.noteChange(job.isRunning.value ? "routine" : "soon");
    });
    this.followed = { job, stored: job.cells.map((cell) => cell.peek()), stop };
  }

  private async write(): Promise<number> {
    const { unwritten, followed } = this;
    if (unwritten) await replaceRecords(this.path, unwritten.about);
    if (this.unwritten === unwritten) this.unwritten = undefined;
    if (!followed) return 0;
    const { job, stored } = followed;
    let bytes = 0;
    // One at a time, since each is copied on the page's thread.
    for (const [index, shown] of job.cells.entries()) {
      const cell = shown.peek();
      if (this.followed !== followed || !cell || isSameState(cell, stored[index])) continue;
      const record: StoredCell = { state: cell.state, seconds: job.seconds.peek() };
      await replaceRecords([...this.path, "cells", index], record);
      stored[index] = cell;
      bytes += cell.state.length;
    }
    return bytes;
  }
}
