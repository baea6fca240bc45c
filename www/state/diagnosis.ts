// Starts the trials for a symptom, and applies their remedies.

import type { Look, Symptom, Trial } from "../../pkg/full/spiral_lab.js";
import { call } from "../engine/client.ts";
import { TrialRunner } from "../engine/pool/trials.ts";
import { edit, play, undo } from "./actions.ts";
import { dark, pixelRatio } from "./display.ts";
import { playing } from "./store.ts";
import { hiddenParts } from "./visibility.ts";

const look = (): Look => ({ side: pixelRatio.peek() > 1.25 ? 192 : 128, dark: dark.peek(), points: true });

/** The trials work on copies of the run as it is now. */
export async function prepareTrials(symptom: Symptom): Promise<TrialRunner> {
  const [file, before] = await Promise.all([call("save"), call("save_before_last_change")]);
  return new TrialRunner({ file, symptom, before, hiddenParts: [...hiddenParts.peek()] }, look);
}

/** Does to the run what was done in a trial, and trains on. */
export async function applyTrial({ remedy, label }: Trial): Promise<void> {
  if (remedy === "undo") await undo();
  else if (remedy !== "train_on") {
    const { settings, restart } = remedy.change;
    await edit(label, { settings }, { restart });
  }
  // Play would pass an epoch to stop at, which a run that has gone back has yet to reach.
  if (remedy === "train_on" || (remedy !== "undo" && !remedy.change.restart)) play();
  else playing.value = true;
}
