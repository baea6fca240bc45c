// Pinned runs, and their repeats from other seeds.

import { effect, type Signal, signal } from "@preact/signals";
import type { Comparison, Look, Sweep } from "../../pkg/full/spiral_lab.js";
import { call } from "../engine/client.ts";
import { Job } from "../engine/pool-job.ts";
import { tool } from "../engine/toolbox.ts";
import { pause } from "./actions.ts";
import { dark } from "./display.ts";
import { announcement, complain } from "./notices.ts";
import { setup } from "./store.ts";

export const NAMES = ["A", "B", "C", "D"];
export const SEEDS = 16;

export interface Pin {
  /** Its place in `NAMES`, which it keeps when others are unpinned. */
  slot: number;
  file: Uint8Array;
  isClasses: boolean;
  isCurve: boolean;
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

let latestRequest: unknown;
effect(() => {
  const pinned = pins.value;
  void dark.value;
  const files = pinned.map((pin) => pin.file);
  const request = pinned.length > 0 ? tool("compare_runs", files, look()) : Promise.resolve(undefined);
  latestRequest = request;
  request.then((result) => {
    if (latestRequest === request) comparison.value = result && { ...result, pins: pinned };
  }, complain);
});

dark.subscribe(() => {
  for (const pin of pins.peek()) if (pin.summary.peek()) summarize(pin).catch(complain);
});

export async function pinRun(): Promise<void> {
  const { task, plane } = setup.value;
  const file = await call("save");
  const slot = NAMES.findIndex((_, slot) => pins.value.every((pin) => pin.slot !== slot));
  if (slot < 0) return;
  const [isClasses, isCurve] = [task.classes > 0, task.classes === 0 && plane.y === null];
  const pin: Pin = { slot, file, isClasses, isCurve, repeat: signal(), summary: signal() };
  pins.value = [...pins.value, pin].sort((a, b) => a.slot - b.slot);
  announcement.value = `Pinned as run ${NAMES[slot]}.`;
}

export function unpin(pin: Pin): void {
  pins.value = pins.value.filter((other) => other !== pin);
  void pin.repeat.value?.discard();
}

export function loadPin(pin: Pin): Promise<void> {
  pause();
  return call("open", pin.file, `Load run ${NAMES[pin.slot]}`).catch(complain);
}

const starting = new Set<Pin>();

/** Trains the pin's settings for `steps` steps from each seed, or goes on with a repeat that was stopped. */
export async function repeatPin(pin: Pin, steps: number): Promise<void> {
  if (starting.has(pin)) return;
  starting.add(pin);
  pause();
  try {
    // No seed is shown by itself, so its picture is as small as can be.
    const unseen = () => ({ ...look(), side: 8, points: false });
    const job =
      pin.repeat.value ?? (await Job.create({ file: pin.file, design: { seeds: SEEDS }, steps }, unseen));
    if (!pins.value.includes(pin)) return await job.discard();
    pin.repeat.value = job;
    starting.delete(pin);
    if (!(await job.run())) return;
    await summarize(pin);
    announcement.value = `Run ${NAMES[pin.slot]} has been repeated with ${SEEDS} seeds.`;
  } catch (error) {
    complain(error);
  } finally {
    starting.delete(pin);
  }
}

async function summarize({ repeat, summary }: Pin): Promise<void> {
  const job = repeat.peek();
  const states = job?.cells.flatMap((cell) => cell.peek()?.state ?? []) ?? [];
  summary.value = (await job?.sweep.call("summary", states, look())) ?? null;
}
