// Comlink's calls wait for ever on a dead worker, so this watches for its death.

import { type Remote, wrap } from "comlink";

export interface Spawned<Api> {
  api: Remote<Api>;
  /** Resolves with the cause if the worker fails or is killed, though not after `stop`. */
  died: Promise<string>;
  stop(): void;
}

/** `worker` must call `serve`. */
export function spawn<Api>(worker: Worker): Spawned<Api> {
  const api = wrap<Api>(worker);
  let stopped = false;
  const died = new Promise<string>((resolve) => {
    const die = (cause: string) => stopped || resolve(cause);
    worker.addEventListener("error", (event) => die(event.message || "its script could not be loaded"));
    void (api as unknown as Remote<{ heldLock(): string | undefined }>).heldLock().then((lock) => {
      if (lock) void navigator.locks.request(lock, () => void die("the browser ended it"));
    });
  });
  const stop = () => {
    stopped = true;
    worker.terminate();
  };
  return { api, died, stop };
}
