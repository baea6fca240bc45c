// What the next sweep would be, kept current while the grid is on show.

import { signal, useSignalEffect } from "@preact/signals";
import type { Axis, Choice, SweepPlan } from "../../../pkg/full/spiral_lab.js";
import { callFull } from "../../engine/full.ts";
import { setup } from "../../state/store.ts";
import { axes, type Grid, steps } from "../../state/sweep.ts";

/** A slider's drag changes the settings on every frame. */
const SETTLE_MS = 120;

export interface Preview {
  titles: Grid["titles"];
  choices: Choice<Axis>[];
  /** Or why there can be none. */
  plan: SweepPlan | string;
}

export const preview = signal<Preview | undefined>(undefined);
/** The update under way. */
let pending: Promise<unknown> = Promise.resolve();

export function usePreview(): void {
  useSignalEffect(() => {
    const { settings, inputs, task, train_points } = setup.value;
    const grid = axes.value;
    const count = steps.value;
    let isLatest = true;
    const update = async () => {
      await new Promise((resolve) => setTimeout(resolve, preview.peek() ? SETTLE_MS : 0));
      if (!isLatest) return;
      const problem = { inputs: inputs.length, outputs: task.outputs, points: train_points };
      const [choices, plan] = await Promise.all([
        callFull("sweep_axes", settings).catch(() => preview.peek()?.choices ?? []),
        callFull("preview_sweep", settings, problem, { grid }, count).catch(reason),
      ]);
      const title = (axis: Axis) => choices.find(({ value }) => value === axis)?.label;
      const [rows, columns] = [title(grid.rows), title(grid.columns)];
      if (!isLatest) return;
      if (rows && columns) {
        preview.value = { choices, plan, titles: { rows, columns } };
      } else if (choices.length > 0) {
        // Other data has taken a chosen setting away.
        const spare = choices.filter(({ value }) => value !== grid.rows && value !== grid.columns)[0].value;
        axes.value = rows ? { ...grid, columns: spare } : { ...grid, rows: spare };
      } else {
        preview.value = { choices, plan, titles: { rows: "", columns: "" } };
      }
    };
    pending = update();
    return () => {
      isLatest = false;
    };
  });
}

/** An error of the engine starts with the name of a field, which means nothing here. */
function reason({ message }: Error): string {
  return message.replace(/^\w+: (.*)/, "This sweep cannot run: $1.");
}

/** The preview, once it has caught up with every change. */
export async function currentPreview(): Promise<Preview | undefined> {
  let awaited: Promise<unknown>;
  do {
    awaited = pending;
    await awaited;
  } while (awaited !== pending);
  return preview.peek();
}
