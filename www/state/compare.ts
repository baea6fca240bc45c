// Pinned runs, and their repeats from other seeds.

import { batch, effect, type Signal, signal } from "@preact/signals";
import type { Comparison, Look, Portrait, SplitName, Sweep } from "../../pkg/full/spiral_lab.js";
import { call } from "../engine/client.ts";
import { callFull } from "../engine/full.ts";
import { Job, type Progress } from "../engine/pool/job.ts";
import { untilLoaded } from "../workers/spawn.ts";
import { pause } from "./actions.ts";
import { dark } from "./display.ts";
import { loadRun } from "./loading.ts";
import { announcement, complain } from "./notices.ts";
import { jobsAdopted } from "./recent.ts";
import { setup } from "./store.ts";
import { StoredJob } from "./stored-job.ts";
import { shows } from "./visibility.ts";

export const NAMES = ["A", "B", "C", "D"];
export const SEEDS = 16;

interface PinnedRun {
  file: Uint8Array;
  isClasses: boolean;
  isCurve: boolean;
  isImages?: boolean;
}

export interface Pin extends PinnedRun {
  /** Its place in `NAMES`, which it keeps when others are unpinned. */
  slot: number;
  repeat: Signal<Job | undefined>;
  /** Of a finished repeat. `null` if every seed diverged. */
  summary: Signal<ReturnType<Sweep["summary"]> | null>;
}

/** What Rust makes of the pins, together with the pins that it was made from. */
export type Compared = Comparison & { pins: Pin[] };

export const pins = signal<Pin[]>([]);
export const comparison = signal<Compared | undefined>(undefined);

export function qualityName(pins: Pin[]): string {
  return [...new Set(pins.map((pin) => (pin.isClasses ? "accuracy" : "R²")))].join(" or ");
}

const look = (): Look => ({ side: 224, dark: dark.peek(), points: true });

let latestRequest = 0;
effect(() => {
  const pinned = pins.value;
  void dark.value;
  const files = pinned.map((pin) => pin.file);
  const request = ++latestRequest;
  const isLatest = () => latestRequest === request;
  const compare = async () => (files.length > 0 ? callFull("compare_runs", files, look()) : undefined);
  untilLoaded(compare, isLatest).then(
    (result) => {
      if (isLatest()) comparison.value = result && { ...result, pins: pinned };
    },
    (error) => isLatest() && complain(error),
  );
});

dark.subscribe(() => {
  for (const pin of pins.peek()) if (pin.summary.peek()) summarize(pin).catch(complain);
});

const storedPins = NAMES.map((_, slot) => new StoredJob<PinnedRun & { repeatSteps?: number }>(["pin", slot]));

function addPin(slot: number, run: PinnedRun): Pin {
  const pin: Pin = { ...run, slot, repeat: signal(), summary: signal() };
  pins.value = [...pins.value, pin].sort((a, b) => a.slot - b.slot);
  return pin;
}

async function restore(): Promise<void> {
  const kept = await Promise.all(storedPins.map((stored) => stored.read()));
  batch(() => {
    for (const [slot, each] of kept.entries()) {
      // This runs at the start and again when earlier work is continued, and the two can overlap.
      if (!each || pins.peek().some((pin) => pin.slot === slot)) continue;
      const { repeatSteps, ...run } = each.about;
      const pin = addPin(slot, run);
      if (repeatSteps) restoreRepeat(pin, repeatSteps, each.progress).catch(complain);
    }
  });
}

async function restoreRepeat(pin: Pin, steps: number, progress: Progress): Promise<void> {
  const job = await untilLoaded(() => prepareRepeat(pin, steps, progress));
  if (job?.progress.value === 1) await summarize(pin);
}

let restored: Promise<void>;
jobsAdopted.subscribe(() => {
  restored = restore().catch(complain);
});

export async function pinRun(): Promise<void> {
  const { task, plane, images } = setup.value;
  const file = await call("save");
  await restored;
  const slot = NAMES.findIndex((_, slot) => pins.value.every((pin) => pin.slot !== slot));
  if (slot < 0) return;
  const run = {
    file,
    isClasses: task.classes > 0,
    isCurve: task.classes === 0 && plane.y === null,
    isImages: images !== null,
  };
  addPin(slot, run);
  storedPins[slot].replace(run);
  announcement.value = `Pinned as run ${NAMES[slot]}.`;
}

export function unpin(pin: Pin): void {
  pins.value = pins.value.filter((other) => other !== pin);
  storedPins[pin.slot].replace();
  void pin.repeat.value?.discard();
}

export async function loadPin(pin: Pin): Promise<void> {
  await loadRun(() => pin.file, `Load run ${NAMES[pin.slot]}`).catch(complain);
}

const preparing = new Set<Pin>();

/** Gives nothing if the repeat is being prepared already, or if the pin is gone by the time it is ready. */
async function prepareRepeat(pin: Pin, steps: number, kept?: Progress): Promise<Job | undefined> {
  if (preparing.has(pin)) return undefined;
  preparing.add(pin);
  const { file, isClasses, isCurve, isImages, slot } = pin;
  // No seed is shown by itself, so its picture is as small as can be.
  const unseen = () => ({ ...look(), side: 8, points: false });
  const brief = { file, design: { seeds: SEEDS }, steps };
  const job = await Job.create(brief, unseen, kept).finally(() => preparing.delete(pin));
  if (!pins.value.includes(pin)) return void job.discard();
  if (!kept) storedPins[slot].replace({ file, isClasses, isCurve, isImages, repeatSteps: steps });
  storedPins[slot].follow(job);
  pin.repeat.value = job;
  return job;
}

/** Trains the pin's settings for `steps` steps from each seed, or goes on with a repeat that was stopped. */
export async function repeatPin(pin: Pin, steps: number): Promise<void> {
  pause();
  try {
    const job = pin.repeat.value ?? (await prepareRepeat(pin, steps));
    if (!(await job?.run())) return;
    await summarize(pin);
    announcement.value = `Run ${NAMES[pin.slot]} has been repeated with ${SEEDS} seeds.`;
  } catch (error) {
    complain(error);
  }
}

async function summarize({ repeat, summary }: Pin): Promise<void> {
  const job = repeat.peek();
  const states = job?.cells.flatMap((cell) => cell.peek()?.state ?? []) ?? [];
  summary.value = (await job?.sweep.call("summary", states, look())) ?? null;
}

/** The splits that Compare shows: validation only if a run has some. */
export function splitsOf(runs: Portrait[]): SplitName[] {
  const validation = runs.some(({ band }) => band.loss.validation?.end) ? (["validation"] as const) : [];
  return ["train", ...validation, ...(shows("test_scores") ? (["test"] as const) : [])];
}
