// A part of the tab's shelf, in which a sweep or a pin outlasts a reload.

import { effect } from "@preact/signals";
import type { Cell, Job, Progress } from "../engine/pool/job.ts";
import { answerOf, entriesUnder, type Path, transact, under } from "../storage/database.ts";
import { shelfId } from "../storage/shelf.ts";
import { WriteScheduler, warnOfStorage } from "../storage/write-scheduler.ts";

const SHORT_JOB_SECONDS = 3;

interface KeptCell {
  state: Uint8Array;
  /** Spent on the whole job by then. */
  seconds: number;
  at: number;
}

const isSameState = (one: Cell, other: Cell | undefined) =>
  one.metrics.step === other?.metrics.step && one.metrics.diverged === other.metrics.diverged;

let hasWarned = false;

function warn(error: unknown): void {
  if (!hasWarned)
    warnOfStorage(error, "your sweep and pinned runs. To keep a network, load it and use Save.");
  hasWarned = true;
}

/** Holds one record, and beneath it the state of each cell of a job. */
export class StoredJob<About extends object> {
  private stopFollowing = () => {};

  constructor(private readonly path: Path) {}

  /** Storage that cannot be read holds nothing. The first write says what is wrong with it. */
  async read(): Promise<{ about: About; progress: Progress } | undefined> {
    const [about, cells] = await this.use("readonly", (store, key) =>
      Promise.all([answerOf(store.get(key)), entriesUnder<KeptCell>(store, [...key, "cells"])]),
    ).catch(() => []);
    if (!about || !cells) return undefined;
    const states = new Map(cells.map(([[index], { state }]) => [Number(index), state]));
    return { about, progress: { states, seconds: Math.max(0, ...cells.map(([, cell]) => cell.seconds)) } };
  }

  /** Empties the drawer, and puts `about` in if it is given. */
  replace(about?: About): void {
    this.stopFollowing();
    this.use("readwrite", (store, key) => {
      store.delete(under(key));
      if (about) store.put({ ...about, at: Date.now() }, key);
    }).catch(warn);
  }

  /** Keeps the cells of `job` from now on. Those that it has already came from here. */
  follow(job: Job): void {
    const stored = job.cells.map((cell) => cell.peek());
    let isFollowing = true;
    const write = async () => {
      let bytes = 0;
      // One at a time, since each is copied on the page's thread.
      for (const [index, signal] of job.cells.entries()) {
        const cell = signal.peek();
        if (!isFollowing || !cell || isSameState(cell, stored[index])) continue;
        const kept: KeptCell = { state: cell.state, seconds: job.seconds.peek(), at: Date.now() };
        await this.use("readwrite", (store, key) => void store.put(kept, [...key, "cells", index]));
        stored[index] = cell;
        bytes += cell.state.length;
      }
      return bytes;
    };
    const scheduler = new WriteScheduler(write, warn);
    const stopWatching = effect(() => {
      // A short job is stored once, at its end.
      const isWorthIt = !job.isRunning.value || job.seconds.value > SHORT_JOB_SECONDS;
      if (job.progress.value > 0 && isWorthIt) scheduler.noteChange(job.isRunning.value ? "routine" : "soon");
    });
    this.stopFollowing = () => {
      isFollowing = false;
      stopWatching();
    };
  }

  private async use<T>(mode: IDBTransactionMode, work: (store: IDBObjectStore, key: Path) => T) {
    const key = [await shelfId(), ...this.path];
    return transact(mode, (store) => work(store, key));
  }
}
