import { useId } from "preact/hooks";
import type { Choice, ExerciseLimits, Question, QuestionKind } from "../../../pkg/full/spiral_lab.js";
import { editPart, optionsOf } from "../../state/exercise-draft.ts";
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

function problemWith(options: string[], { options: most, short_text }: ExerciseLimits): string | undefined {
  if (options.length === 1 || options.length > most) return `A choice needs 2 to ${most} options.`;
  if (options.some((option) => [...option].length > short_text))
    return `An option may have at most ${short_text} characters.`;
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
  const limits = useLimits();
  const problem = limits && problemWith(options, limits);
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
      {problem && <p class="remark">{problem}</p>}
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
  partId: number;
  number: number;
  question: Question;
}

export function QuestionEditor({ partId, number, question }: QuestionEditorProps) {
  const isThis = ({ id }: Question) => id === question.id;
  const edit = (changes: Partial<Question>) =>
    editPart(partId, ({ questions }) => Object.assign(questions.find(isThis) ?? {}, changes));
  const remove = () =>
    editPart(partId, (part) =>
      Object.assign(part, { questions: part.questions.filter((each) => !isThis(each)) }),
    );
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
        <Button look="quiet" icon="close" label="Remove the question" onClick={remove} />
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
