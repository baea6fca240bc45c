import { useSignal } from "@preact/signals";
import { useEffect, useId } from "preact/hooks";
import type { Question } from "../../../pkg/full/spiral_lab.js";
import { engine } from "../../engine/client.ts";
import { Prose } from "./Prose.tsx";

export interface Answers {
  /** By the question's id. */
  given: Record<number, string>;
  maxLength?: number;
  onAnswer(question: number, text: string): void;
}

/** Whether `text` is something other than a number or a percentage. */
function useIsUnreadable(text: string): boolean {
  const isUnreadable = useSignal(false);
  useEffect(() => {
    void engine.readNumber(text.trim().replace(/%$/, ""), "real").then((numbers) => {
      isUnreadable.value = text.trim() !== "" && numbers.length === 0;
    });
  }, [text]);
  return isUnreadable.value;
}

export function QuestionField({ question, answers }: { question: Question; answers: Answers }) {
  const id = useId();
  const text = answers.given[question.id] ?? "";
  const isUnreadable = useIsUnreadable(question.kind === "number" ? text : "");
  const answer = ({ currentTarget }: { currentTarget: { value: string } }) =>
    answers.onAnswer(question.id, currentTarget.value);
  const asked = <Prose>{question.question}</Prose>;
  if (question.kind === "choice") {
    return (
      <fieldset class="question" dir="auto">
        <legend>{asked}</legend>
        {question.options?.map((option) => (
          <label key={option} class="option">
            <input
              type="radio"
              name={`question ${question.id}`}
              value={option}
              checked={option === text}
              onChange={answer}
            />
            {option}
          </label>
        ))}
      </fieldset>
    );
  }
  const field = { id, value: text, maxLength: answers.maxLength, onInput: answer, class: "answer-field" };
  return (
    <div class="question" dir="auto">
      <label for={id}>{asked}</label>
      {question.kind === "text" ? (
        <textarea {...field} rows={3} dir="auto" />
      ) : (
        <input {...field} type="text" autocomplete="off" placeholder="A number" />
      )}
      {isUnreadable && <p class="note unreadable">Write only a number, such as 0.25.</p>}
    </div>
  );
}
