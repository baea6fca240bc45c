// Makes a sweep's cell or a pinned run the run on show.

import type { Status } from "../../pkg/lean/spiral_lab.js";
import { call, command } from "../engine/client.ts";
import { capture, keepForUndo } from "../storage/autosave.ts";
import { pause } from "./actions.ts";
import { install } from "./files.ts";
import { isBorrowed } from "./lessons.ts";

let loaded: Status | undefined;
let turns: Promise<unknown> = Promise.resolve();

/** Gives the new run's id. Undo brings back the user's own, even after several loads and a reload. */
export function loadRun(saved: Uint8Array, label: string): Promise<number> {
  pause();
  const done = turns.then(() => load(saved, label));
  turns = done.catch(() => {});
  return done;
}

async function load(saved: Uint8Array, label: string): Promise<number> {
  const { revision, step } = await call("status");
  const isOwnWork = revision !== loaded?.revision || step !== loaded.step;
  const before = isOwnWork && !isBorrowed.value ? await command(capture) : undefined;
  loaded = await install({ saved }, label);
  if (before) keepForUndo({ ...before, replacedBy: label }, loaded.run);
  return loaded.run;
}
