// Makes a sweep's cell or a pinned run the run on show.

import { replaceRun } from "../engine/client.ts";
import { pause } from "./actions.ts";
import { install } from "./experiments.ts";

/** Gives the new run's id. Undo brings back the user's own, even after several loads and a reload. */
export function loadRun(read: () => Uint8Array | Promise<Uint8Array>, label: string): Promise<number> {
  pause();
  return replaceRun(async () => install({ saved: await read() }, label));
}
