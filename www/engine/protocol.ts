// What the page and the training worker say to each other. The data types come from Rust.

import type * as Wasm from "../../pkg/lean/spiral_lab.js";

/** Settings may leave anything out on the way in, but come back with every field. */
type Complete<T> = T extends unknown[]
  ? { [K in keyof T]: Complete<T[K]> }
  : T extends object
    ? "kernel" extends keyof T
      ? T & Required<Omit<T, ImageLayerField>>
      : { [K in keyof T]-?: Complete<T[K]> }
    : T;

/** A dense layer comes back without these. */
type ImageLayerField = "kind" | "kernel" | "stride" | "padding";

export type Settings = Complete<Wasm.Settings>;
export type Setup = Complete<Wasm.Setup>;
export type Catalog = Complete<Wasm.Catalog>;

/** A method of the Rust `Lab`. */
export type Method = Exclude<keyof Wasm.Lab, "free" | symbol>;
export type Args<M extends Method> = Parameters<Wasm.Lab[M]>;
export type Answer<M extends Method> = ReturnType<Wasm.Lab[M]>;

export interface Pace {
  playing: boolean;
  /** `Infinity` for as fast as possible. */
  stepsPerSecond: number;
  stopEpoch: number | null;
  /** A large batch may be split between this many workers or, if `workers` is given, must be. */
  cores: number;
  workers: number | null;
}

export interface Freshness {
  /** While training, the fewest milliseconds between answers. `Infinity` if training does not matter. */
  every?: number;
  /** While training, the most of the worker's time that a slow query may take. */
  share?: number;
}

/** A call that a view wants repeated whenever its answer could have changed. */
export interface Query extends Freshness {
  /** New for each new method or arguments. */
  id: number;
  method: Method;
  args: unknown[];
}

export interface Frame {
  status: Wasm.Status;
  /** Present when it has changed. */
  setup: Setup | undefined;
  /** By query. `undefined` means that the query no longer fits the network. */
  answers: [id: number, answer: unknown][];
  /** Whether Play would train: not diverged, resting or at the epoch to stop at. */
  mayStep: boolean;
  isAtStop: boolean;
  /** Whether a press of Step is still being worked on after a noticeable time. */
  isInLongStep: boolean;
  /** Whether it shows a lesson's run instead of the user's own. */
  isLesson?: boolean;
  /** Whether another frame would bring anything new. */
  busy: boolean;
  /** How many of the screen's frames to let pass before the next, unless the user does something. */
  skip: number;
}

export interface LabWorker {
  start(): Promise<Catalog>;
  /** Fetches what the first screen does not need of the engine. A call that needs it waits for that. */
  loadRest(): Promise<void>;
  call(method: Method, args: unknown[]): Promise<unknown>;
  setPace(pace: Pace): void;
  /** Makes one update or some number of them, or trains to the end of the epoch, whatever the pace. */
  step(unit: "update" | "epoch" | number): void;
  /** Lets a run that has reached the epoch to stop at go on. The stop still holds for other runs. */
  passStop(): void;
  cancelSteps(): void;
  /** `reusablePixels` gives back the pixels of the last big picture. */
  frame(queries: Query[], reusablePixels?: Uint8ClampedArray<ArrayBuffer>): Frame;
  /** Keeps the user's own run unchanged, and shows a lesson's instead: from settings, or a saved one. */
  enterLesson(start: Wasm.Settings | Uint8Array, images?: Wasm.ImagesNeeded): Promise<void>;
  leaveLesson(): void;
  /** One of the user's own runs as a file, even during a lesson. */
  saveRun(run: number): Answer<"save_run">;
  thumbnail(kind: Wasm.DataKind, side: number, dark: boolean, playground: boolean): ImageData;
  provideImages(images: Parameters<typeof Wasm.provide_images>[0]): Promise<void>;
  freshSeed(): number;
  readNumber(text: string, kind: Wasm.NumberKind): number[];
}
