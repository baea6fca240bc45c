import { type ReadonlySignal, signal, useComputed, useSignalEffect } from "@preact/signals";
import type { Report, Scores } from "../../../pkg/lean/spiral_lab.js";
import { watch } from "../../engine/queries.ts";
import { type Measured, measureRun } from "../../state/lesson-goals.ts";
import { threshold } from "../../state/scoring.ts";
import { revision, setup } from "../../state/store.ts";

/** The scores of the run on show, or nothing while they are not known, or are from a sample and `mustBeExact`. */
export function useRunMeasures(mustBeExact = false): ReadonlySignal<Measured | undefined> {
  // Each change gets an empty signal, so that one run's scores can never count for the next.
  const latest = useComputed(() => ({ of: revision.value, scores: signal<Scores | undefined>(undefined) }));
  useSignalEffect(() => watch(latest.value.scores, "scores", []));
  return useComputed(() => {
    const { metrics, finished } = latest.value.scores.value ?? {};
    if (mustBeExact && !finished) return undefined;
    return metrics && measureRun(metrics, setup.value.parameters);
  });
}

/** The rarer class's precision and recall at the threshold, with the step that they are of. */
export function useClassMeasures(isWanted: boolean): ReadonlySignal<Measured | undefined> {
  const latest = useComputed(() => ({
    of: revision.value,
    threshold: threshold.value ?? 0.5,
    report: signal<Report | undefined>(undefined),
  }));
  useSignalEffect(() =>
    isWanted ? watch(latest.value.report, "report", ["validation", latest.value.threshold]) : undefined,
  );
  return useComputed(() => {
    const { step, classes } = latest.value.report.value ?? {};
    const rarer = classes?.each[classes.positive ?? 0];
    return rarer && { step, precision: rarer.precision ?? 0, recall: rarer.recall ?? 0 };
  });
}
