// What the grid and the comparison share.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { SweepPlan } from "../../../pkg/full/spiral_lab.js";
import { showImage } from "../../draw/canvas.ts";
import type { Job } from "../../engine/pool/job.ts";
import { poolSize } from "../../engine/pool/pool.ts";
import { percent, plural } from "../../format.ts";

/** Without a `label`, screen readers skip it. */
export function Pixels({ image, label }: { image: ImageData; label?: string }) {
  const ref = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => showImage(ref.current, image), [image]);
  return <canvas ref={ref} role={label ? "img" : undefined} aria-label={label} />;
}

function duration(seconds: number): string {
  if (seconds < 90) return plural(Math.max(Math.round(seconds), 1), "second");
  if (seconds < 90 * 60) return plural(Math.round(seconds / 60), "minute");
  return plural(Math.round(seconds / 3600), "hour");
}

/** Before a sweep starts. No number of workers makes it quicker than its slowest cell. */
export function estimate({ seconds }: SweepPlan): string {
  const total = seconds.reduce((sum, cell) => sum + cell, 0);
  return `about ${duration(Math.max(total / poolSize, ...seconds))}`;
}

/** Of a job under way, from its pace so far. */
export function timeLeft({ progress, seconds }: Job): string {
  if (seconds.value < 1 || progress.value === 0) return "";
  return `about ${duration((seconds.value * (1 - progress.value)) / progress.value)} left`;
}

export const shareDone = (job: Job) => percent(Math.floor(100 * job.progress.value) / 100, 0);

export function Progress({ job, label }: { job: Job; label: string }) {
  return <progress class="many-progress" aria-label={label} value={job.progress.value} />;
}
