// What simpler models score on the data on show, and which columns its picture opens on.

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Baselines } from "../../pkg/full/spiral_lab.js";
import { call } from "../engine/client.ts";
import { callFull } from "../engine/full.ts";
import { tellingAxes, zoomed } from "./display.ts";
import { setup } from "./store.ts";

/** A drag of a data slider makes many splits. Only the one that it stops on is worked on. */
const SETTLE_MS = 100;

/** Differs whenever the points, their splits or their weights do. */
export const dataKey = computed(() => {
  const { schema, limits, settings } = setup.value;
  return JSON.stringify([
    schema,
    limits,
    settings.seed,
    settings.data,
    settings.features,
    settings.class_weights,
  ]);
});

const latest = signal<{ key: string; baselines?: Baselines } | null>(null);
const current = computed(() => (latest.value?.key === dataKey.value ? latest.value.baselines : undefined));

async function measure(key: string): Promise<void> {
  latest.value = { key };
  const saved = await call("save");
  // Axes that are there stay, so that the picture does not jump with every new split.
  if (!tellingAxes.peek()) {
    const axes = await callFull("axes_of_saved", saved);
    if (axes && dataKey.peek() === key && !zoomed.peek()) tellingAxes.value = { x: axes[0], y: axes[1] };
  }
  if (dataKey.peek() !== key) return;
  const baselines = await callFull("baselines_of_saved", saved);
  if (latest.peek()?.key === key) latest.value = { key, baselines };
}

/** `undefined` until they are known. Images have none. */
export function useBaselines(): ReadonlySignal<Baselines | undefined> {
  const key = dataKey.value;
  useEffect(() => {
    // Without a connection they stay unknown, and the next view that wants them tries again.
    const forget = () => {
      if (latest.peek()?.key === key && !latest.peek()?.baselines) latest.value = null;
    };
    const start = () => latest.peek()?.key === key || measure(key).then(forget, forget);
    const timer = setup.peek().settings.data.kind === "images" ? undefined : setTimeout(start, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [key]);
  return current;
}
