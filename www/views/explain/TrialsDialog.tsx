// Everything that a diagnosis tried, as small pictures with scores.

import { useEffect } from "preact/hooks";
import type { Symptom, Trial } from "../../../pkg/full/spiral_lab.js";
import type { TrialRunner } from "../../engine/pool/trials.ts";
import { plural } from "../../format.ts";
import { applyTrial } from "../../state/diagnosis.ts";
import { hasImages } from "../../state/images.ts";
import { complain } from "../../state/notices.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { Pixels } from "../sweep/parts.tsx";
import "./trials.css";

function TrialCard({ trial, isChosen, onPick }: { trial: Trial; isChosen: boolean; onPick: () => void }) {
  const pick = () => {
    onPick();
    void applyTrial(trial);
  };
  return (
    <li>
      <button
        type="button"
        class={isChosen ? "trial-card chosen" : "trial-card"}
        aria-label={`${trial.label}: ${trial.score}${isChosen ? ", suggested" : ""}`}
        disabled={!trial.is_allowed}
        onClick={pick}
      >
        <span class="trial-picture">{trial.image && <Pixels image={trial.image} />}</span>
        <span class="trial-score">
          <b>{trial.score}</b>
          {isChosen && <span>Suggested</span>}
        </span>
        {trial.label}
      </button>
    </li>
  );
}

interface TrialsDialogProps {
  runner: TrialRunner;
  symptom: Symptom;
  onClose: () => void;
}

export function TrialsDialog({ runner, symptom, onClose }: TrialsDialogProps) {
  useEffect(() => {
    if (!symptom.is_costly) runner.runTheRest().catch(complain);
  }, [runner]);
  const { measure, score, evidence = [], uses_test_points } = runner.overview.value ?? {};
  const chosen = runner.verdict.value?.trial;
  const trials = [...runner.finished.value].sort(([a], [b]) => Number(b === chosen) - Number(a === chosen));
  // The line around this dialog is read out whenever it changes, and the dialog must not be.
  return (
    <div aria-live="off">
      <Dialog title="What was tried" wide onClose={onClose}>
        <div class="trials-report">
          <p>
            To find out why a network learns badly, change one thing at a time and train again. Each copy
            below trained for {plural(symptom.trial_steps, "step")}. The numbers are {measure}; your run has{" "}
            <b>{score}</b>. {evidence.join(" ")}
          </p>
          <ul aria-label="Trials">
            {trials.map(([index, trial]) => (
              <TrialCard key={index} trial={trial} isChosen={index === chosen} onPick={onClose} />
            ))}
          </ul>
          <p class="note">
            {hasImages.value &&
              "Each picture is a confusion matrix, in which right answers lie on the diagonal. "}
            {chosen != null && "The smallest change that works is suggested. "}Click any copy to do the same
            to your run.{" "}
            {uses_test_points &&
              "There are no validation points, so the test points were used to choose, and the test score will look a little better than it is."}
          </p>
        </div>
      </Dialog>
    </div>
  );
}
