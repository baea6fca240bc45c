// Shows one part of a lesson or of a teacher's exercise: read, answer, try, and see the outcome.

import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PageContent } from "../../lessons/format.ts";
import { notice, notify } from "../../state/notices.ts";
import { Button } from "../controls/Button.tsx";
import { Disclosure } from "../controls/Disclosure.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Prose } from "./Prose.tsx";
import { type Answers, QuestionField } from "./QuestionField.tsx";
import "./lessons.css";

const SCROLL_UP = "Goal reached. Scroll up to continue.";

interface PlayerProps {
  page: PageContent;
  /** The learner's choice, for a page with a prediction. */
  guess?: Signal<string>;
  /** For a page with questions. */
  answers?: Answers;
  /** Shown below the task. */
  children?: ComponentChildren;
  /** What is said once the goal is reached, and nothing before that. */
  outcome?: ComponentChildren;
  /** False if the user did not ask for this page, so that it must not move the focus or scroll. */
  takesFocus: boolean;
  onPrevious?: () => unknown;
  nextButton?: ComponentChildren;
}

export function Player({
  page,
  guess,
  answers,
  children,
  outcome,
  takesFocus,
  onPrevious,
  nextButton,
}: PlayerProps) {
  const { intro, questions, prediction, task, hint } = page;
  const guessed = guess?.value ?? "";
  const isTrying = !prediction || guessed !== "";
  const reached = isTrying && Boolean(outcome);

  // The button that was pressed has gone, so the focus moves to what there is to read next.
  const opening = useRef<HTMLParagraphElement>(null);
  const trying = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!takesFocus) return;
    if (!guessed) opening.current?.closest(".lesson")?.scrollIntoView({ block: "nearest" });
    (guessed ? trying : opening).current?.focus({ preventScroll: true });
  }, [guessed]);

  const foot = useRef<HTMLDivElement>(null);
  const wasReached = useRef(reached).current;
  useLayoutEffect(() => {
    if (!reached || !foot.current || (wasReached && !takesFocus)) return;
    // On a phone the learner may be working far below the lesson, and must not be pulled away.
    if (foot.current.getBoundingClientRect().bottom < 0) notify(SCROLL_UP);
    else if (document.documentElement.scrollHeight <= innerHeight)
      foot.current.scrollIntoView({ block: "nearest" });
    return () => {
      if (notice.peek()?.text === SCROLL_UP) notice.value = null;
    };
  }, [reached]);

  return (
    <>
      <p ref={opening} class="intro" dir="auto" tabIndex={-1}>
        <Prose>{intro}</Prose>
      </p>
      {!isTrying && guess && (
        <fieldset class="predict stack">
          <legend>
            <span class="eyebrow">Predict</span>
            {prediction.question}
          </legend>
          {prediction.options.map((option) => (
            <Button
              key={option}
              onClick={() => {
                guess.value = option;
              }}
            >
              {option}
            </Button>
          ))}
        </fieldset>
      )}
      {isTrying && task && (
        <div ref={trying} class="try stack" tabIndex={-1}>
          {prediction && !reached && (
            <p class="note">
              {prediction.question} You said: <b>{guessed}</b>
            </p>
          )}
          <p>
            <span class="eyebrow">Try it</span>
            <Prose>{task}</Prose>
          </p>
          {children}
          {hint && !reached && (
            <Disclosure summary="Hint">
              <p>{hint}</p>
            </Disclosure>
          )}
        </div>
      )}
      <div class="outcome" role="status">
        {reached && (
          <>
            <span class="eyebrow">
              <Icon path="m3 8.5 3.2 3.2L13 4.8" />
              Goal reached
            </span>
            {prediction && (
              <p>
                {prediction.question} <b>{prediction.answer}</b>.{" "}
                {guessed === prediction.answer ? "You predicted it." : `You said “${guessed}”.`}
              </p>
            )}
            {outcome}
          </>
        )}
      </div>
      {answers && questions?.map((each) => <QuestionField key={each.id} question={each} answers={answers} />)}
      <div ref={foot} class="lesson-foot">
        {onPrevious && (
          <Button look="quiet" about="Go back to the part before this." onClick={onPrevious}>
            Previous
          </Button>
        )}
        <span>{nextButton}</span>
      </div>
    </>
  );
}
