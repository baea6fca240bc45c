// Comlink's calls wait for ever on a dead worker, so this watches for its death.

import { type Remote, wrap } from "comlink";

/** The worker ended before it could answer. */
export class WorkerLost extends Error {
  override readonly name = "WorkerLost";

  constructor(cause: string) {
    super(`That did not finish, because ${cause}. Please try again.`);
  }
}

/** Rust refuses with a plain `Error`. After a trap or a failed download, a worker is of no more use. */
export const isRefusal = (error: unknown): boolean => (error as Error).name === "Error";

export interface Spawned<Api> {
  api: Remote<Api>;
  /** Resolves with the cause if the worker fails or is killed, though not after `stop`. */
  died: Promise<string>;
  /** The answer to a call, or `WorkerLost` if the worker ends first. */
  answerTo<T>(call: Promise<T>): Promise<T>;
  stop(cause?: string): void;
  hasEnded(): boolean;
}

/** `worker` must call `serve`. */
export function spawn<Api>(worker: Worker): Spawned<Api> {
  const api = wrap<Api>(worker);
  // Racing each call against `died` would leave something behind for as long as the worker lives.
  const waiting = new Set<(loss: WorkerLost) => void>();
  let loss: WorkerLost | undefined;
  // Comlink holds on to the worker until `api` is collected, so the worker must let go of this scope.
  const listening = new AbortController();

  const stop = (cause = "its worker was stopped") => {
    loss ??= new WorkerLost(cause);
    worker.terminate();
    listening.abort();
    for (const fail of waiting) fail(loss);
  };

  const answerTo = <T>(call: Promise<T>) =>
    new Promise<T>((resolve, fail) => {
      if (loss) fail(loss);
      waiting.add(fail);
      void call.then(resolve, fail).then(() => waiting.delete(fail));
    });

  const died = new Promise<string>((resolve) => {
    const die = (cause: string) => {
      if (!loss) resolve(cause);
      stop(cause);
    };
    const onError = (event: ErrorEvent) => die(event.message || "its script could not be loaded");
    worker.addEventListener("error", onError, { signal: listening.signal });
    void (api as unknown as Remote<{ heldLock(): string | undefined }>).heldLock().then((lock) => {
      if (lock) void navigator.locks.request(lock, () => die("the browser ended it"));
    });
  });
  return { api, died, answerTo, stop, hasEnded: () => loss !== undefined };
}
