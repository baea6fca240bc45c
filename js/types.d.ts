/// <reference lib="esnext.disposable" />

import type { InitInput, Trainer, View } from "../pkg/full/spiral_lab.js";

export * from "../pkg/full/spiral_lab.js";

/**
 * Loads the engine. Await it before using anything else; further calls change nothing.
 * @param source the address or bytes of `spiral-lab/spiral_lab_bg.wasm`, if you host it yourself
 */
export function init(source?: InitInput): Promise<void>;

/**
 * The sheets of an .xlsx or .ods workbook that hold something, each as text for `TableReader`.
 * `likeliest` marks the one that seems to hold the table. It needs no `init`.
 * @param source the address or bytes of `spiral-lab/spiral_workbook_bg.wasm`, if you host it yourself
 */
export function read_workbook(
  bytes: Uint8Array | ArrayBuffer,
  source?: InitInput,
): Promise<{ name: string; text: string; likeliest: boolean }[]>;

/** Splits large batches and grids between workers. The results are bit for bit those of `Trainer`. */
export class Cores {
  /** `workers`, the caller included, are always used. By default, as many as prove fastest. */
  constructor(options?: { workers?: number });
  /** Makes one update, or `steps` of them. */
  step(trainer: Trainer, steps?: number): Promise<void>;
  /** `Trainer.predict_grid`, after the steps that were asked for before. */
  predict_grid(trainer: Trainer, width: number, height: number, view?: View): Promise<Float32Array>;
  /** Ends the workers once what was asked for is done. */
  close(): Promise<void>;
}
