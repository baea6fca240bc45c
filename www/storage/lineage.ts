// Whether Undo would still lead back to the experiment that the shelf keeps as "before".

/** For each run so far: whether it came of the opening that replaced that experiment. */
const isHeir = new Map<number, boolean>();
let leadsBack = false;

/** A new run takes after the one that was on show. Undo and Redo bring back old ones. */
export function noteRun(run: number): void {
  leadsBack = isHeir.get(run) ?? leadsBack;
  isHeir.set(run, leadsBack);
}

/** `run` has just replaced the experiment that is now kept. */
export function startLineage(run: number): void {
  for (const earlier of isHeir.keys()) isHeir.set(earlier, false);
  isHeir.set(run, true);
  leadsBack = true;
}

export const isBeforeUndone = (): boolean => !leadsBack;
