// A teacher's exercise, in the lessons' player. It runs on the student's own experiment.

import { useSignal, useSignalEffect } from "@preact/signals";
import { useId, useRef } from "preact/hooks";
import type { Exercise, ExercisePart } from "../../../pkg/full/spiral_lab.js";
import { plural } from "../../format.ts";
import {
  answer,
  handIn,
  isGoalMet,
  partIndex,
  recordAttempt,
  recordRun,
  setName,
  showPart,
  work,
} from "../../state/homework.ts";
import { isReached } from "../../state/lesson-goals.ts";
import { complain, notify } from "../../state/notices.ts";
import { revision, setup } from "../../state/store.ts";
import { Button } from "../controls/Button.tsx";
import { Player } from "../lessons/Player.tsx";
import { useRunMeasures } from "../lessons/run-measures.ts";
import { useLimits } from "./limits.ts";
import { goalText, scoresText } from "./measures.ts";
import "./homework.css";

/** Records the first run that meets the part's goal. Gives the reason if the run on show cannot count. */
function useGoal(part: ExercisePart): string | undefined {
  const measured = useRunMeasures();
  const refusal = useSignal<{ revision?: number; reason?: string }>({});
  const isRecording = useSignal(false);
  const tried = useRef<object | undefined>(undefined);
  useSignalEffect(() => {
    const [now, tryingAt] = [measured.value, revision.value];
    if (!now || now === tried.current || isRecording.value || refusal.value.revision === tryingAt) return;
    if (!part.goal || isGoalMet(part) || !isReached(part.goal, now)) return;
    // The run may have trained on since it was measured, so the recorded copy's own scores decide.
    tried.current = now;
    isRecording.value = true;
    recordRun(part)
      .catch((error: Error) => {
        refusal.value = { revision: tryingAt, reason: error.message };
      })
      .finally(() => {
        isRecording.value = false;
      });
  });
  return refusal.value.revision === revision.value ? refusal.value.reason : undefined;
}

function PartView({
  parts,
  at,
  takesFocus,
  onMove,
}: {
  parts: ExercisePart[];
  at: number;
  takesFocus: boolean;
  onMove(to: number): void;
}) {
  const part = parts[at];
  const { goal } = part;
  const refusal = useGoal(part);
  const maxLength = useLimits()?.long_text;
  const isNumberTarget = setup.value.task.classes === 0;
  const run = work.value.runs[part.id];
  const scores = goal && run && scoresText(goal, run.scores, isNumberTarget);
  const replaceRun = async () => {
    if (!(await recordRun(part))) notify("The current run does not meet the goal, so the earlier one stays.");
  };
  return (
    <Player
      page={{ ...part, task: goal && `Train a network that has ${goalText(goal, isNumberTarget)}.` }}
      answers={{ given: work.value.answers, maxLength, onAnswer: answer }}
      outcome={
        isGoalMet(part) && (
          <>
            <p>Your hand-in will hold a run with {scores}.</p>
            <p class="note">
              <Button
                look="link"
                about="If it meets the goal too."
                onClick={() => replaceRun().catch(complain)}
              >
                Use the current run instead
              </Button>
            </p>
          </>
        )
      }
      takesFocus={takesFocus}
      onPrevious={at > 0 ? () => onMove(at - 1) : undefined}
      nextButton={
        at + 1 < parts.length && (
          <Button about="You can come back to this part." onClick={() => onMove(at + 1)}>
            Continue
          </Button>
        )
      }
    >
      {refusal ? (
        <p class="note unreadable" role="alert">
          {refusal}
        </p>
      ) : (
        scores && !isGoalMet(part) && <p class="note">Your last attempt had {scores}.</p>
      )}
    </Player>
  );
}

function whatIsLeft({ parts }: Exercise): string {
  const unanswered = parts
    .flatMap((part) => part.questions)
    .filter(({ id }) => !work.value.answers[id]?.trim());
  const unmet = parts.filter((part) => part.goal && !isGoalMet(part));
  const counts = [
    [unanswered.length, "question"],
    [unmet.length, "goal"],
  ] as const;
  const left = counts.filter(([count]) => count > 0).map(([count, noun]) => plural(count, noun));
  return left.length > 0 ? `Not done yet: ${left.join(" and ")}.` : "Everything is done.";
}

function HandInForm({ exercise }: { exercise: Exercise }) {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const state = useSignal<"" | "writing" | { handedIn: object }>("");
  const submit = async () => {
    if (work.value.name.trim() === "") {
      field.current?.focus();
      return complain("Enter your name first, so that your teacher knows whose work this is.");
    }
    state.value = "writing";
    try {
      await handIn(exercise);
      state.value = { handedIn: work.peek() };
    } catch (error) {
      state.value = "";
      complain(error);
    }
  };
  const isHandedIn = typeof state.value === "object" && state.value.handedIn === work.value;
  return (
    <div class="hand-in question">
      <label for={id}>Your name</label>
      <div>
        <input
          ref={field}
          id={id}
          class="answer-field"
          dir="auto"
          autocomplete="off"
          maxLength={useLimits()?.short_text}
          value={work.value.name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <Button
          look="primary"
          about="Download one file with your answers and runs, to give to your teacher."
          disabled={state.value === "writing"}
          onClick={submit}
        >
          Hand in
        </Button>
      </div>
      <p class="note" aria-live="polite">
        {isHandedIn && <b>Give the downloaded file to your teacher. </b>}
        {whatIsLeft(exercise)}
      </p>
    </div>
  );
}

export function ExercisePlayer({ exercise }: { exercise: Exercise }) {
  const { title, parts } = exercise;
  const at = Math.min(partIndex.value, parts.length - 1);
  const hasMoved = useRef(false);
  const move = (to: number) => {
    hasMoved.current = true;
    void recordAttempt(parts[at]);
    showPart(to);
  };
  return (
    <section class="lesson exercise in-settings" aria-label="Exercise">
      <div class="lesson-head">
        <div>
          <p class="note">Exercise{parts.length > 1 && ` · part ${at + 1} of ${parts.length}`}</p>
          {title && <h2 dir="auto">{title}</h2>}
        </div>
      </div>
      <PartView
        key={JSON.stringify([exercise.id, parts[at]])}
        parts={parts}
        at={at}
        takesFocus={hasMoved.current}
        onMove={move}
      />
      {at + 1 === parts.length && <HandInForm exercise={exercise} />}
    </section>
  );
}
