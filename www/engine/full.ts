// Links, exports and the like. Their code is fetched on first use, to keep the first load small.

import type * as Wasm from "../../pkg/full/spiral_lab.js";
import { type Spawned, spawn } from "../workers/spawn.ts";
import { withImages } from "./images/on-demand.ts";

type Full = typeof Wasm;
type FunctionName = {
  [Name in keyof Full]: Full[Name] extends (...args: never[]) => unknown ? Name : never;
}[keyof Full];

export interface FullWorker extends Pick<Spawned<unknown>, "stop" | "hasEnded"> {
  /** Calls a function that the full build exports. */
  call<Name extends FunctionName>(
    name: Name,
    ...args: Parameters<Full[Name]>
  ): Promise<ReturnType<Full[Name]>>;
}

/** A worker of its own, for long work that may be stopped. */
export function spawnFull(): FullWorker {
  const { api, answerTo, stop, hasEnded } = spawn<{
    run(name: string, args: unknown[]): unknown;
    provideImages: Full["provide_images"];
  }>(new Worker(new URL("./worker/full.worker.ts", import.meta.url), { type: "module" }));
  const call: FullWorker["call"] = (name, ...args) =>
    withImages(
      (images) => answerTo(api.provideImages(images)),
      () => answerTo(api.run(name, args)) as Promise<never>,
    );
  return { stop, hasEnded, call };
}

let shared: FullWorker | undefined;

/** The same, in the worker that everything else shares. */
export const callFull: FullWorker["call"] = (name, ...args) => {
  if (!shared || shared.hasEnded()) shared = spawnFull();
  return shared.call(name, ...args);
};
