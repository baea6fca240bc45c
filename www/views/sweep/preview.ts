// What the next sweep would be, kept current while the grid is on show.

import { signal, useSignalEffect } from "@preact/signals";
import type { Axis, Choice, SweepPlan } from "../../../pkg/full/spiral_lab.js";
import { callFull } from "../../engine/full.ts";
import { complain } from "../../state/notices.ts";
import { setup } from "../../state/store.ts";
import { axes, type Grid, steps } from "../../state/sweep.ts";
import { untilLoaded } from "../../workers/spawn.ts";

/** A slider's drag changes the settings on every frame. */
const SETTLE_MS = 120;

export interface Preview {
  titles: Grid["titles"];
  choices: Choice<Axis>[];
  /** Or why there can be none. */
  plan: SweepPlan | string;
}

export const preview = signal<Preview | undefined>(undefined);
/** The engine has not arrived, and is being asked for again and again. */
export const isOffline = signal(false);
/** The update under way. */
let pending: Promise<unknown> = Promise.resolve();

export function usePreview(): void {
  useSignalEffect(() => {
    const { settings, inputs, task, train_points, images } = setup.value;
    const grid = axes.value;
    const count = steps.value;
    let isLatest = true;
    const update = async () => {
      await new Promise((resolve) => setTimeout(resolve, preview.peek() ? SETTLE_MS : 0));
      if (!isLatest) return;
      const problem = {
        inputs: inputs.length,
        outputs: task.outputs,
        points: train_points,
        image_shape: images?.shape ?? null,
      };
      const ask = () =>
        Promise.all([
          callFull("sweep_axes", settings),
          callFull("preview_sweep", settings, problem, { grid }, count),
        ]);
      const [choices, answer] = await untilLoaded(ask, () => {
        isOffline.value = true;
        return isLatest;
      });
      isOffline.value = false;
      const plan = typeof answer === "string" ? `This sweep cannot run: ${answer}.` : answer;
      const title = (axis: Axis) => choices.find(({ value }) => value === axis)?.label;
      const [rows, columns] = [title(grid.rows), title(grid.columns)];
      if (!isLatest) return;
      if (rows && columns) {
        preview.value = { choices, plan, titles: { rows, columns } };
      } else {
        // Other data has taken a chosen setting away.
        const spare = choices.filter(({ value }) => value !== grid.rows && value !== grid.columns)[0].value;
        axes.value = rows ? { ...grid, columns: spare } : { ...grid, rows: spare };
      }
    };
    pending = update().catch((error) => isLatest && complain(error));
    return () => {
      isLatest = false;
    };
  });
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
