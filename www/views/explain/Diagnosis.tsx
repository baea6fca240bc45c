import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Symptom } from "../../../pkg/lean/spiral_lab.js";
import { useQuery } from "../../engine/queries.ts";
import { hasBlownUp, revision } from "../../state/store.ts";
import { lazy } from "../lazy.tsx";
import "./diagnosis.css";

const Findings = lazy(async () => (await import("./Findings.tsx")).Findings);

/** Trials say little about a run whose accuracy or R² has risen this much since. */
const OUTDATING_GAIN = 0.1;

/** The symptom as it was first noticed. It stays the same object for as long as its trials hold. */
function useSymptom(): Symptom | null {
  const noticed = useSignal<Symptom | null>(null);
  const current = useComputed(() => (noticed.value?.revision === revision.value ? noticed.value : null));
  const latest = useQuery("symptom", [current.value?.kind], { every: 200, share: 0.01 });
  useSignalEffect(() => {
    const [found, before] = [latest.value ?? null, current.peek()];
    const isSame = before && found?.kind === before.kind && found.revision === before.revision;
    if (!isSame || found.quality > before.quality + OUTDATING_GAIN) noticed.value = found;
  });
  return current.value;
}

/** What is holding the run back, if anything is, and a remedy. Without a symptom, it shows `children`. */
export function Diagnosis({ children }: { children?: ComponentChildren }) {
  const symptom = useSymptom();
  const fallback = hasBlownUp.value ? <BlowUp /> : children;
  return symptom ? <Findings key={symptom} symptom={symptom} fallback={fallback} /> : fallback;
}

export function BlowUp() {
  return (
    <p class="alarm">
      <b>Training diverged.</b>
    </p>
  );
}
