// Links, exports and the like. Their code is fetched on first use, to keep the first load small.

import type * as Wasm from "../../pkg/full/spiral_lab.js";
import { type Spawned, spawn } from "../workers/spawn.ts";
import { withImages } from "./images/on-demand.ts";

type Full = typeof Wasm;
type FunctionName = {
  [Name in keyof Full]: Full[Name] extends (...args: never[]) => unknown ? Name : never;
}[keyof Full];

let worker:
  | Spawned<{ run(name: string, args: unknown[]): unknown; provideImages: Full["provide_images"] }>
  | undefined;

/** Calls a function that the full build exports. */
export function callFull<Name extends FunctionName>(
  name: Name,
  ...args: Parameters<Full[Name]>
): Promise<ReturnType<Full[Name]>> {
  if (!worker || worker.hasEnded()) {
    worker = spawn(new Worker(new URL("./worker/full.worker.ts", import.meta.url), { type: "module" }));
  }
  const { api, answerTo } = worker;
  return withImages(
    (images) => answerTo(api.provideImages(images)),
    () => answerTo(api.run(name, args)) as Promise<ReturnType<Full[Name]>>,
  );
}
