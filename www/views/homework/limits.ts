import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { ExerciseLimits } from "../../../pkg/full/spiral_lab.js";
import { callFull } from "../../engine/full.ts";

const limits = signal<ExerciseLimits | undefined>(undefined);

/** For the length of fields. If the limits cannot be fetched, Rust still checks them when a file is made. */
export function useLimits(): ExerciseLimits | undefined {
  useEffect(() => {
    if (limits.peek()) return;
    callFull("exercise_limits").then(
      (known) => {
        limits.value = known;
      },
      () => {},
    );
  }, []);
  return limits.value;
}
