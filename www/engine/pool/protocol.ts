// What the page and the pool's workers say to each other.

import type { Design, provide_images, Symptom } from "../../../pkg/full/spiral_lab.js";

/** All that a worker needs to set up a sweep. */
export interface SweepSpec {
  /** A saved run, for its data and settings. */
  file: Uint8Array;
  design: Design;
  steps: number;
}

/** The same for a diagnosis. */
export interface DiagnosisSpec {
  file: Uint8Array;
  symptom: Symptom;
  /** The run before its last change, and the name of that change. */
  before: { file: Uint8Array; label: string } | undefined;
  hiddenParts: string[];
}

export interface PoolWorker {
  open(id: number, spec: SweepSpec | DiagnosisSpec): Promise<void>;
  call(id: number, method: string, args: unknown[]): unknown;
  provideImages: typeof provide_images;
  close(id: number): void;
}
