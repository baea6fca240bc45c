import { useSignal, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Diagnosis as Finding } from "../../../pkg/lean/spiral_lab.js";
import { useQuery } from "../../engine/queries.ts";
import { edit, play } from "../../state/actions.ts";
import { playing, revision, running } from "../../state/store.ts";
import { Button } from "../controls/Button.tsx";
import "./diagnosis.css";

/** While the run goes on, a line stays as it is for at least this long, so that it can be read. */
const READING_MS = 5000;

/** The latest diagnosis, changing no faster than people read. */
function useSteadyDiagnosis(): Finding | null {
  const shown = useSignal<Finding | null>(null);
  const latest = useQuery("diagnosis", [shown.value?.fault], { every: 700, share: 0.005 });
  const last = useRef({ shownAt: 0, revision: revision.peek(), answer: latest.peek() }).current;
  useSignalEffect(() => {
    const isEdited = last.revision !== revision.value;
    // An answer from before an edit has a remedy that would take the edit back.
    const found = isEdited && last.answer === latest.value ? null : (latest.value ?? null);
    last.revision = revision.value;
    last.answer = latest.value;
    const show = () => {
      last.shownAt = performance.now();
      shown.value = found;
    };
    if (isEdited || !running.value || !shown.peek()) return show();
    const timer = setTimeout(show, last.shownAt + READING_MS - performance.now());
    return () => clearTimeout(timer);
  });
  return shown.value;
}

/** What is holding the run back, if anything is, and a remedy that Undo takes back. */
export function Diagnosis() {
  const found = useSteadyDiagnosis();
  if (!found) return null;
  const { headline, evidence, remedy, settings, restart } = found;
  const cure = async () => {
    await edit(remedy, { settings }, restart ? { restart } : {});
    // A fresh run keeps the epoch to stop at, which Play would lift.
    if (restart) playing.value = true;
    else play();
  };
  const effect = restart ? "Starts again with this change" : "Makes this change";
  return (
    <p class="diagnosis">
      {/* The numbers move with the run. A screen reader need only be told when the headline changes. */}
      <b>{headline}</b> <span aria-live="off">{evidence}</span>{" "}
      <Button look="link" about={`${effect}. Undo takes it back.`} onClick={cure}>
        {remedy}
      </Button>
    </p>
  );
}
