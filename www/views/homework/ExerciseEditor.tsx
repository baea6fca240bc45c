// Where a teacher writes an exercise in parts.

import type { ExercisePart } from "../../../pkg/full/spiral_lab.js";
import {
  beforeRemoval,
  draftExercise,
  draftInstructions,
  editExercise,
  editPart,
  unusedId,
} from "../../state/exercise-draft.ts";
import { Button } from "../controls/Button.tsx";
import { GoalEditor } from "./GoalEditor.tsx";
import { useLimits } from "./limits.ts";
import { QuestionEditor } from "./QuestionEditor.tsx";
import { TextField } from "./TextField.tsx";
import "./homework.css";

function PartEditor({ part, at }: { part: ExercisePart; at: number }) {
  const limits = useLimits();
  const edit = (changes: Partial<ExercisePart>) => editPart(part.id, (now) => Object.assign(now, changes));
  const { questions, goal } = part;
  // Questions are numbered through all parts, as in the marks.
  const before = draftExercise.value.parts.slice(0, at).flatMap((each) => each.questions).length;
  const addQuestion = () =>
    editPart(part.id, (now) =>
      now.questions.push({ id: unusedId(draftExercise.value), kind: "text", question: "" }),
    );
  return (
    <fieldset class="part-editor" aria-label={`Part ${at + 1}`}>
      <div class="editor-row">
        <h3>Part {at + 1}</h3>
        {at > 0 && (
          <Button
            look="link"
            onClick={() => editExercise(({ parts }) => parts.splice(at - 1, 0, ...parts.splice(at, 1)))}
          >
            Move up
          </Button>
        )}
        <Button look="link" onClick={() => editExercise(({ parts }) => parts.splice(at, 1))}>
          Remove part
        </Button>
      </div>
      <TextField
        label="Text"
        rows={2}
        maxLength={limits?.long_text}
        placeholder="What should students read and do? *Stars* make a phrase bold."
        value={part.intro}
        onInput={(intro) => edit({ intro })}
      />
      {goal && <GoalEditor partId={part.id} goal={goal} />}
      {questions.map((question, index) => (
        <QuestionEditor key={question.id} partId={part.id} number={before + index + 1} question={question} />
      ))}
      <div class="editor-row">
        <Button icon="plus" disabled={questions.length === limits?.questions} onClick={addQuestion}>
          Add a question
        </Button>
        {!goal && (
          <Button
            icon="plus"
            about="A score that the student’s network has to reach."
            onClick={() => edit({ goal: { atLeast: { test: 0.9 } } })}
          >
            Add a goal
          </Button>
        )}
      </div>
    </fieldset>
  );
}

export function ExerciseEditor({ maxInstructions }: { maxInstructions?: number }) {
  const { title, parts } = draftExercise.value;
  const limits = useLimits();
  const removed = beforeRemoval.value;
  const addPart = () =>
    editExercise((draft) => draft.parts.push({ id: unusedId(draft), intro: "", questions: [] }));
  return (
    <>
      {parts.length > 0 && (
        <TextField
          label="Title"
          isHeading
          maxLength={limits?.short_text}
          value={title}
          onInput={(title) => editExercise((draft) => Object.assign(draft, { title }))}
        />
      )}
      <TextField
        label="Instructions"
        isHeading
        rows={2}
        maxLength={maxInstructions}
        placeholder="What should students try, and what should they look for?"
        value={draftInstructions.value}
        onInput={(text) => {
          draftInstructions.value = text;
        }}
      />
      {parts.map((part, at) => (
        <PartEditor key={part.id} part={part} at={at} />
      ))}
      <div class="files-row">
        <Button icon="plus" disabled={parts.length === limits?.parts} onClick={addPart}>
          Add a part
        </Button>
        {removed && (
          <Button icon="undo" onClick={() => editExercise((draft) => Object.assign(draft, removed))}>
            Undo the removal
          </Button>
        )}
        {parts.length === 0 && !removed && (
          <p class="note">Parts have questions and goals, which students hand in as a file.</p>
        )}
      </div>
    </>
  );
}
