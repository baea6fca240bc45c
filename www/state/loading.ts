// Makes a sweep's cell or a pinned run the run on show.

import type { Status } from "../../pkg/lean/spiral_lab.js";
import { call } from "../engine/client.ts";
import { pause } from "./actions.ts";
import { install, replace } from "./files.ts";
import { isBorrowed } from "./lessons.ts";
import { takingTurns } from "./turns.ts";

let loaded: Status | undefined;
const inTurn = takingTurns();

/** Gives the new run's id. Undo brings back the user's own, even after several loads and a reload. */
export function loadRun(saved: Uint8Array, label: string): Promise<number> {
  pause();
  return inTurn(() => load(saved, label));
}

async function load(saved: Uint8Array, label: string): Promise<number> {
  const { revision, step } = await call("status");
  const isOwnWork = revision !== loaded?.revision || step !== loaded.step;
  loaded = await (isOwnWork && !isBorrowed.value ? replace : install)({ saved }, label);
  return loaded.run;
}
