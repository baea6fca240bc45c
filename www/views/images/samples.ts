// A few images of each built-in set, to show it before any of it is downloaded.

import type { Shape } from "../../../pkg/lean/spiral_lab.js";
import SAMPLES from "./samples.json";

export const SAMPLE_SHAPE: Shape = [1, 28, 28];
const SAMPLE_BYTES = 28 * 28;

export function samplesOf(name: string): Uint8Array[] {
  const encoded = (SAMPLES as Record<string, string>)[name] ?? "";
  const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
  return Array.from({ length: bytes.length / SAMPLE_BYTES }, (_, at) => bytes.subarray(at * SAMPLE_BYTES));
}
