// Links, exports and the like. Their code is fetched on first use, to keep the first load small.

import type * as Full from "../../pkg/full/spiral_lab.js";
import { type Spawned, spawn } from "./spawn.ts";

type Tools = typeof Full;
type Tool = {
  [Name in keyof Tools]: Tools[Name] extends (...args: never[]) => unknown ? Name : never;
}[keyof Tools];

let toolbox: Spawned<{ run(name: string, args: unknown[]): unknown }> | undefined;

/** Calls a function that the full build exports. */
export function tool<Name extends Tool>(
  name: Name,
  ...args: Parameters<Tools[Name]>
): Promise<ReturnType<Tools[Name]>> {
  if (!toolbox || toolbox.hasEnded()) {
    toolbox = spawn(new Worker(new URL("./worker/toolbox.worker.ts", import.meta.url), { type: "module" }));
  }
  return toolbox.answerTo(toolbox.api.run(name, args)) as Promise<ReturnType<Tools[Name]>>;
}
