import { useId } from "preact/hooks";
import type { Choice, Question, QuestionKind } from "../../../pkg/full/spiral_lab.js";
import { optionsOf } from "../../state/exercise-draft.ts";
import { Button } from "../controls/Button.tsx";
import { Segmented } from "../controls/Segmented.tsx";
import { Select } from "../controls/Select.tsx";
import { useLimits } from "./limits.ts";
import { OptionalNumber } from "./OptionalNumber.tsx";
import { TextField } from "./TextField.tsx";

const KINDS: Choice<QuestionKind>[] = [
  { value: "text", label: "Free text", about: "You read the answers yourself." },
  { value: "choice", label: "Choice", about: "Students pick one option." },
  { value: "number", label: "Number", about: "Students type a number." },
];
const LARGEST = 1e12;

interface FieldsProps {
  question: Question;
  edit(changes: Partial<Question>): void;
}

function ChoiceFields({ question, edit }: FieldsProps) {
  const { options: lines = [], answer } = question;
  const options = optionsOf(question);
  const setLines = (text: string) => {
    const typed = text.split("\n");
    // The right option stays right while its own words are edited.
    const isRenamed = typed.length === lines.length && !typed.some((line) => line.trim() === answer);
    const renamed = typed[lines.findIndex((line) => line.trim() === answer)]?.trim();
    edit({ options: typed, answer: isRenamed ? renamed : answer });
  };
  const about = "Students never receive it.";
  return (
    <>
      <TextField
        label="Options"
        rows={3}
        placeholder="The options, one on each line"
        value={lines.join("\n")}
        onInput={setLines}
      />
      {options.length < 2 && <p class="note">A choice needs at least two options.</p>}
      <Select
        label="Right answer"
        value={options.find((option) => option === answer) ?? ""}
        choices={["", ...options].map((value) => ({ value, label: value || "None", about }))}
        onChange={({ value }) => edit({ answer: value || undefined })}
      />
    </>
  );
}

function NumberFields({ question: { answer, tolerance }, edit }: FieldsProps) {
  return (
    <div class="number-pairs">
      <OptionalNumber
        label="Right answer"
        range={{ min: -LARGEST, max: LARGEST, whole: false }}
        value={answer === undefined ? undefined : Number(answer)}
        onChange={(number) => edit({ answer: number?.toString() })}
      />
      <OptionalNumber
        label="Allowed difference"
        range={{ min: 0, max: LARGEST, whole: false }}
        value={tolerance}
        onChange={(number) => edit({ tolerance: number })}
      />
    </div>
  );
}

interface QuestionEditorProps {
  number: number;
  question: Question;
  /** Nothing removes the question. */
  onChange(question?: Question): void;
}

export function QuestionEditor({ number, question, onChange }: QuestionEditorProps) {
  const edit = (changes: Partial<Question>) => onChange({ ...question, ...changes });
  return (
    <fieldset class="item-editor" aria-label={`Question ${number}`}>
      <div class="editor-row">
        <h4>Question {number}</h4>
        <Segmented
          label="Kind of answer"
          name={useId()}
          choices={KINDS}
          value={question.kind}
          onChange={(kind) => edit({ kind, answer: undefined })}
        />
        <Button look="quiet" icon="close" label="Remove the question" onClick={() => onChange()} />
      </div>
      <TextField
        label="Question"
        rows={1}
        maxLength={useLimits()?.long_text}
        placeholder="The question"
        value={question.question}
        onInput={(text) => edit({ question: text })}
      />
      {question.kind === "choice" && <ChoiceFields question={question} edit={edit} />}
      {question.kind === "number" && <NumberFields question={question} edit={edit} />}
    </fieldset>
  );
}
