// Plays any lesson: read, predict, try, and hear why.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Page } from "../../lessons/format.ts";
import { LESSONS } from "../../lessons/index.ts";
import { fillIn, MEASURES } from "../../lessons/judge.ts";
import { leaveLesson, lesson, type OpenLesson, openLesson } from "../../state/lessons.ts";
import { notify } from "../../state/notices.ts";
import { running } from "../../state/store.ts";
import { Button } from "../controls/Button.tsx";
import { Disclosure } from "../controls/Disclosure.tsx";
import { Icon } from "../controls/Icon.tsx";
import { type Progress, useProgress } from "./progress.ts";
import "./lessons.css";

function Prose({ children }: { children: string }) {
  return <>{children.split("*").map((piece, at) => (at % 2 ? <b key={piece}>{piece}</b> : piece))}</>;
}

function Trials({ page, progress }: { page: Page; progress: Progress }) {
  const { trials = [], columns = ["train"] } = page;
  return (
    <table class="trials">
      <thead>
        <tr>
          <td />
          {columns.map((column) => (
            <th key={column} scope="col">
              {column === "train" && !columns.includes("test") ? "Accuracy" : MEASURES[column].label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {trials.map((trial) => {
          const [result, isCurrent] = [progress.results.value.get(trial), progress.current.value === trial];
          const waiting = isCurrent && running.value ? "…" : "–";
          return (
            <tr key={trial.label} aria-current={isCurrent || undefined}>
              <th scope="row">
                <Button icon="play" label={`Run ${trial.label}`} onClick={() => progress.run(trial)}>
                  {trial.label}
                </Button>
              </th>
              {columns.map((column) => (
                <td key={column}>{result ? MEASURES[column].write(result[column] ?? 0) : waiting}</td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function PageView({ slug, pages, at }: OpenLesson) {
  const page = pages[at];
  const { intro, prediction, task, hint, outcome } = page;
  const progress = useProgress(page);
  const guess = useSignal<string | null>(null);
  const isTrying = !prediction || guess.value !== null;
  const reached = isTrying ? progress.reached.value : undefined;

  // The button that was pressed has gone, so the focus moves to what there is to read next.
  const [start, next] = [useRef<HTMLParagraphElement>(null), useRef<HTMLDivElement>(null)];
  useLayoutEffect(() => {
    if (guess.value === null) start.current?.closest(".lesson")?.scrollIntoView({ block: "nearest" });
    (guess.value === null ? start : next).current?.focus({ preventScroll: true });
  }, [guess.value]);

  const foot = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!reached || !foot.current) return;
    // On a phone the learner may be working far below the lesson, and must not be pulled away.
    if (foot.current.getBoundingClientRect().bottom < 0)
      notify("Goal reached. Scroll up to go on with the lesson.");
    else if (document.documentElement.scrollHeight <= innerHeight)
      foot.current.scrollIntoView({ block: "nearest" });
  }, [reached]);

  const following = LESSONS[LESSONS.findIndex((entry) => entry.slug === slug) + 1];
  const [onward, goOn] =
    at + 1 < pages.length
      ? ["Continue", () => openLesson(slug, at + 1)]
      : following
        ? ["Next lesson", () => openLesson(following.slug)]
        : ["Finish", leaveLesson];

  return (
    <>
      <p ref={start} tabIndex={-1}>
        <Prose>{intro}</Prose>
      </p>
      {!isTrying && (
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
      {isTrying && (
        <div ref={next} class="try stack" tabIndex={-1}>
          {prediction && !reached && (
            <p class="note">
              {prediction.question} You said: <b>{guess}</b>
            </p>
          )}
          <p>
            <span class="eyebrow">Try it</span>
            <Prose>{task}</Prose>
          </p>
          {page.trials && <Trials page={page} progress={progress} />}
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
                {guess.value === prediction.answer
                  ? "You predicted it: "
                  : `You said “${guess}”, but the answer is: `}
                <b>{prediction.answer}</b>.
              </p>
            )}
            <p>
              <Prose>{fillIn(outcome, reached)}</Prose>
            </p>
          </>
        )}
      </div>
      <div ref={foot} class="lesson-foot">
        {at > 0 && (
          <Button
            look="quiet"
            about="Go back to the part before this."
            onClick={() => openLesson(slug, at - 1)}
          >
            Previous
          </Button>
        )}
        <Button
          look={reached ? "primary" : "quiet"}
          about={reached ? undefined : "Go on without finishing this part."}
          onClick={goOn}
        >
          {reached ? onward : "Skip"}
        </Button>
      </div>
    </>
  );
}

export function Player(open: OpenLesson) {
  const { slug, pages, at } = open;
  const number = LESSONS.findIndex((entry) => entry.slug === slug);
  // Opening the same page again starts it afresh too.
  const visit = useMemo(() => Symbol(), [lesson.value]);
  return (
    <section class={pages[at].scene.homework ? "lesson by-hand" : "lesson"} aria-label="Lesson">
      <div class="lesson-head">
        <div>
          <p class="note">
            Lesson {number + 1} of {LESSONS.length} · part {at + 1} of {pages.length}
          </p>
          <h2>{LESSONS[number].title}</h2>
        </div>
        <Button
          look="quiet"
          icon="close"
          label="Leave the lesson"
          about="Go back to your own experiment, just as you left it."
          onClick={leaveLesson}
        />
      </div>
      <PageView key={visit} {...open} />
    </section>
  );
}
