// Makes a sweep's cell or a pinned run the run on show.

import type { Status } from "../../pkg/lean/spiral_lab.js";
import { call } from "../engine/client.ts";
import { pause } from "./actions.ts";
import { install, replace } from "./files.ts";
import { isInLesson } from "./lessons.ts";
import { serialQueue } from "./queue.ts";

let loaded: Status | undefined;
const enqueue = serialQueue();

/** Gives the new run's id. Undo brings back the user's own, even after several loads and a reload. */
export function loadRun(saved: Uint8Array, label: string): Promise<number> {
  pause();
  return enqueue(() => load(saved, label));
}

async function load(saved: Uint8Array, label: string): Promise<number> {
  const { revision, step } = await call("status");
  const isOwnWork = revision !== loaded?.revision || step !== loaded.step;
  loaded = await (isOwnWork && !isInLesson.value ? replace : install)({ saved }, label);
  return loaded.run;
}
