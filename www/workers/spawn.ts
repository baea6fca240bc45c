// Comlink's calls wait for ever on a dead worker, so this watches for its death.

import { type Remote, wrap } from "comlink";

const NO_ENGINE = "the engine could not be loaded";
const NO_SCRIPT = "its script could not be loaded";

/** The worker ended before it could answer. */
export class WorkerLost extends Error {
  /** Its code did not arrive, as when there is no connection. */
  readonly isFromDownload: boolean;

  constructor(cause: string) {
    super(`That did not finish, because ${cause}. Please try again.`);
    this.isFromDownload = cause === NO_ENGINE || cause === NO_SCRIPT;
  }
}

const RETRY_MS = 2000;

/** Tries `work` again whenever its worker could not be loaded, for as long as `isWanted` says so. */
export async function untilLoaded<T>(
  work: () => Promise<T>,
  isWanted: () => boolean = () => true,
): Promise<T> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof WorkerLost && error.isFromDownload && isWanted())) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** Errors after which a worker is of no more use, by name: a trap, and failed downloads of the engine. */
const FATAL: Record<string, string | undefined> = {
  RuntimeError: "the engine failed",
  TypeError: NO_ENGINE,
  CompileError: NO_ENGINE,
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
    worker.addEventListener("error", (event) => die(event.message || NO_SCRIPT));
    void heldLock.then((lock) => {
      if (lock) void navigator.locks.request(lock, () => die("the browser ended it"));
    });
  });
  return { died, answerTo, stop, hasEnded: () => loss !== undefined };
}
