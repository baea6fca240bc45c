// The page's side of the training worker: commands go out in order, and frames come back.

import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { type Remote, transfer } from "comlink";
import { spawn } from "../workers/spawn.ts";
import { withImages } from "./images/on-demand.ts";
import type { Answer, Args, Catalog, Frame, LabWorker, Method, Pace } from "./protocol.ts";
import { deliver, queries } from "./queries.ts";
import { holdTurn, inTurn, isTurnHeld } from "./turns.ts";

export let engine: Remote<LabWorker>;
export const catalog = signal<Catalog | undefined>(undefined);

/** The lab cannot go on. */
export const failure = signal<{ kind: "not loaded" | "crashed"; cause?: string } | null>(null);

const hasCommands = signal(false);
const isLooping = signal(false);
/** Something that the user asked for is being carried out. */
export const busy = computed(() => hasCommands.value || isTurnHeld.value);
/** The page shows the result of everything so far, and nothing trains. */
export const isIdle = computed(() => !busy.value && !isLooping.value);

interface Page {
  /** May put another experiment in place before the first frame is drawn. */
  prepare(): Promise<void>;
  pace: ReadonlySignal<Pace>;
  /** `isSettled` if the frame shows the result of every command so far. */
  applyFrame(frame: Frame, isSettled: boolean): void;
}

/** Commands not yet finished, and commands ever given. */
let unfinished = 0;
let given = 0;
/** Commands whose results have been shown. */
let shown = 0;
let queue: Promise<unknown> = Promise.resolve();
let wantsFrame = true;
const waitingForFrame: (() => void)[] = [];
let applyFrame: Page["applyFrame"] | undefined;
let reusablePixels: Uint8ClampedArray<ArrayBuffer> | undefined;

export async function startEngine(page: Page): Promise<void> {
  try {
    const worker = spawn<LabWorker>(
      new Worker(new URL("./worker/lab.worker.ts", import.meta.url), { type: "module" }),
    );
    engine = worker.api;
    void worker.died.then(crash);
    catalog.value = await engine.start();
  } catch (error) {
    return crash(error);
  }
  await page.prepare();
  applyFrame = page.applyFrame;
  effect(() => {
    const wanted = page.pace.value;
    void command(() => engine.setPace(wanted));
  });
  queries.subscribe(requestFrame);
}

export function crash(error: unknown): void {
  const cause = error instanceof Error ? error.message : String(error);
  failure.value ??= { kind: catalog.peek() ? "crashed" : "not loaded", cause };
}

/** Runs `work` after all earlier commands, and then shows the result. */
export function command<T>(work: () => Promise<T>): Promise<T> {
  unfinished++;
  given++;
  hasCommands.value = true;
  const result = queue.then(work).finally(() => {
    unfinished--;
    requestFrame();
    hasCommands.value = unfinished > 0;
  });
  // After a trap, the Rust side's memory cannot be trusted.
  queue = result.catch((error) => error?.name === "RuntimeError" && crash(error));
  return result;
}

/** A command that may need built-in images. Other commands go ahead while those are downloaded. */
export function commandWithImages<T>(work: () => Promise<T>): Promise<T> {
  return withImages(engine.provideImages, () => command(work));
}

/** Calls a method of the Rust `Lab` once. To keep an answer current, use `useQuery`. */
export function call<M extends Method>(method: M, ...args: Args<M>): Promise<Answer<M>> {
  return inTurn(() => commandWithImages(() => engine.call(method, args) as Promise<Answer<M>>));
}

/** For `work` that puts another run on show. Later actions wait until the page shows that run. */
export function replaceRun<T>(work: () => Promise<T>, finish?: () => void): Promise<T> {
  const workAndShow = async () => {
    // The run that is left must be known as it ended.
    await untilShown();
    const result = await work();
    await untilShown();
    return result;
  };
  return holdTurn(workAndShow, (result) => {
    finish?.();
    return result;
  });
}

/** Lets the worker paint the next big picture over one that has been shown. */
export function recycle(pixels: Uint8ClampedArray<ArrayBuffer>): void {
  reusablePixels = pixels;
}

async function untilShown(): Promise<void> {
  if (applyFrame && shown < given) await new Promise<void>((resolve) => waitingForFrame.push(resolve));
}

function requestFrame(): void {
  wantsFrame = true;
  if (applyFrame && !isLooping.peek()) loop().catch(crash);
}

/** Asks for a frame only when the last has been drawn, so a hidden page asks for none. */
async function loop(): Promise<void> {
  isLooping.value = true;
  while (wantsFrame && !failure.peek()) {
    wantsFrame = false;
    const settled = unfinished === 0 ? given : undefined;
    const asked = engine.frame(
      queries.peek(),
      reusablePixels && transfer(reusablePixels, [reusablePixels.buffer]),
    );
    reusablePixels = undefined;
    const frame = await asked;
    const isSettled = settled === given;
    batch(() => {
      applyFrame?.(frame, isSettled);
      deliver(frame.answers);
    });
    if (isSettled) {
      shown = settled;
      for (const resolve of waitingForFrame.splice(0)) resolve();
    }
    do await new Promise(requestAnimationFrame);
    while (!wantsFrame && frame.skip-- > 0);
    wantsFrame ||= frame.busy;
  }
  isLooping.value = false;
}
