import { type Spawned, spawn } from "../workers/spawn.ts";
import type { TableWorker } from "./table-protocol.ts";

/** A worker for one table. */
export function spawnTableWorker(): Spawned<TableWorker> {
  return spawn(new Worker(new URL("./worker/table.worker.ts", import.meta.url), { type: "module" }));
}
