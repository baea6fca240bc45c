// Comlink's calls wait for ever on a dead worker, so this watches for its death.

import { type Remote, wrap } from "comlink";

/** The worker ended before it could answer. */
export class WorkerLost extends Error {
  constructor(cause: string) {
    super(`That did not finish, because ${cause}. Please try again.`);
  }
}

/** Errors after which a worker is of no more use, by name: a trap, and failed downloads of the engine. */
const FATAL: Record<string, string | undefined> = {
  RuntimeError: "the engine failed",
  TypeError: "the engine could not be loaded",
  CompileError: "the engine could not be loaded",
};

export interface Spawned<Api> {
  api: Remote<Api>;
  /** Resolves with the cause if the worker fails or is killed, though not after `stop`. */
  died: Promise<string>;
  /** The answer to a call, or `WorkerLost` if the worker ends or breaks first. */
  answerTo<T>(call: Promise<T>): Promise<T>;
  stop(cause?: string): void;
  hasEnded(): boolean;
}

/** `worker` must call `serve`. */
export function spawn<Api>(worker: Worker): Spawned<Api> {
  const api = wrap<Api>(worker);
  // Comlink holds on to the worker until `api` is collected, so no callback of the worker may reach `api`.
  return { api, ...watch(worker, (api as unknown as Remote<{ heldLock(): string | undefined }>).heldLock()) };
}

function watch(worker: Worker, heldLock: Promise<string | undefined>): Omit<Spawned<unknown>, "api"> {
  // Racing each call against `died` would leave something behind for as long as the worker lives.
  const waiting = new Set<(error: Error) => void>();
  let loss: WorkerLost | undefined;

  const stop = (cause = "its worker was stopped") => {
    loss ??= new WorkerLost(cause);
    worker.terminate();
    for (const fail of waiting) fail(loss);
  };

  const answerTo = <T>(call: Promise<T>) =>
    new Promise<T>((resolve, fail) => {
      if (loss) fail(loss);
      waiting.add(fail);
      const onError = (error: Error) => (FATAL[error.name] ? stop(FATAL[error.name]) : fail(error));
      void call.then(resolve, onError).then(() => waiting.delete(fail));
    });

  const died = new Promise<string>((resolve) => {
    const die = (cause: string) => {
      if (!loss) resolve(cause);
      stop(cause);
    };
    worker.addEventListener("error", (event) => die(event.message || "its script could not be loaded"));
    void heldLock.then((lock) => {
      if (lock) void navigator.locks.request(lock, () => die("the browser ended it"));
    });
  });
  return { died, answerTo, stop, hasEnded: () => loss !== undefined };
}
