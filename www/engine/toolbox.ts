// Links, exports and the like. Their code is fetched on first use, to keep the first load small.

import type * as Full from "../../pkg/full/spiral_lab.js";
import { type Spawned, spawn } from "./spawn.ts";

type Tools = typeof Full;
type Tool = {
  [Name in keyof Tools]: Tools[Name] extends (...args: never[]) => unknown ? Name : never;
}[keyof Tools];

let toolbox: Spawned<{ run(name: string, args: unknown[]): unknown }> | undefined;

/** Calls a function that the full build exports. */
export async function tool<Name extends Tool>(
  name: Name,
  ...args: Parameters<Tools[Name]>
): Promise<ReturnType<Tools[Name]>> {
  toolbox ??= spawn(new Worker(new URL("./toolbox.worker.ts", import.meta.url), { type: "module" }));
  const { api, died, stop } = toolbox;
  const discard = () => {
    stop();
    toolbox = undefined;
  };
  const death = died.then((cause) => {
    discard();
    throw new Error(`That did not finish, because ${cause}. Please try again.`);
  });
  try {
    return (await Promise.race([api.run(name, args), death])) as ReturnType<Tools[Name]>;
  } catch (error) {
    if ((error as Error).name === "RuntimeError") discard();
    throw error;
  }
}
