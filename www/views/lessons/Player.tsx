// Plays any lesson: read, predict, try, and hear why.

import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Page } from "../../lessons/format.ts";
import { LESSONS } from "../../lessons/index.ts";
import { hasPagesNumbers, withoutQuotes } from "../../state/lesson-goals.ts";
import { leaveLesson, type OpenLesson, openLesson } from "../../state/lessons.ts";
import { notice, notify } from "../../state/notices.ts";
import { running } from "../../state/store.ts";
import { homework } from "../../state/worked-step.ts";
import { Button } from "../controls/Button.tsx";
import { Disclosure } from "../controls/Disclosure.tsx";
import { Icon } from "../controls/Icon.tsx";
import { useProgress } from "./progress.ts";
import { Trials } from "./Trials.tsx";
import "./lessons.css";

const SCROLL_UP = "Goal reached. Scroll up to go on with the lesson.";

const indexOf = (slug: string) => LESSONS.findIndex((entry) => entry.slug === slug);

function Prose({ children }: { children: string }) {
  const pieces = children.replaceAll(" × ", "\u00a0×\u00a0").split("*");
  return <>{pieces.map((piece, at) => (at % 2 ? <b key={piece}>{piece}</b> : piece))}</>;
}

/** The words on the button that goes on from a page, and what it does. */
function nextButton({ pages, start: { slug, at } }: OpenLesson) {
  if (at + 1 < pages.length) return { label: "Continue", go: () => openLesson(slug, at + 1) };
  const following = LESSONS[indexOf(slug) + 1];
  if (following) return { label: "Next lesson", go: () => openLesson(following.slug, 0) };
  return { label: "Finish", go: leaveLesson };
}

/** Offers the way back once the learner has changed the typed-in numbers that the page is about. */
function RestoreNumbers({ page }: { page: Page }) {
  const own = page.scene.homework;
  if (!own || hasPagesNumbers(page, homework.value)) return null;
  const restore = () => {
    homework.value = { ...own };
  };
  return (
    <p class="note">
      These are no longer the lesson's numbers.{" "}
      <Button
        look="link"
        about="Put the inputs, targets and weights back as the lesson set them."
        onClick={restore}
      >
        Put them back
      </Button>
    </p>
  );
}

function PageView({ visit }: { visit: OpenLesson }) {
  const { slug, at } = visit.start;
  const page = visit.pages[at];
  const { intro, prediction, task, hint } = page;
  const progress = useProgress(visit);
  const { guess, outcome } = progress;
  const isTrying = !prediction || guess.value !== "";
  const reached = isTrying && outcome.value !== "";
  const lastWords = progress.isOutdated.value ? withoutQuotes(page) : outcome.value;
  const onward = nextButton(visit);

  useSignalEffect(() => {
    if (running.value && page.scene.watchCurves)
      document.querySelector(".results")?.scrollIntoView({ block: "nearest" });
  });

  // The button that was pressed has gone, so the focus moves to what there is to read next.
  const opening = useRef<HTMLParagraphElement>(null);
  const trying = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!guess.value) opening.current?.closest(".lesson")?.scrollIntoView({ block: "nearest" });
    (guess.value ? trying : opening).current?.focus({ preventScroll: true });
  }, [guess.value]);

  const foot = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!reached || !foot.current) return;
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
      <p ref={opening} tabIndex={-1}>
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
        <div ref={trying} class="try stack" tabIndex={-1}>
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
      <RestoreNumbers page={page} />
      <div class="outcome" role="status">
        {reached && (
          <>
            <span class="eyebrow">
              <Icon path="m3 8.5 3.2 3.2L13 4.8" />
              Goal reached
            </span>
            {prediction && (
              <p>
                {prediction.question} <Prose>{`*${prediction.answer}*. `}</Prose>
                <Prose>
                  {guess.value === prediction.answer ? "You predicted it." : `You said “${guess}”.`}
                </Prose>
              </p>
            )}
            {lastWords !== outcome.value && (
              <p class="note">The numbers have changed since you reached it.</p>
            )}
            <p>
              <Prose>{lastWords}</Prose>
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
          onClick={onward.go}
        >
          {reached ? onward.label : "Skip"}
        </Button>
      </div>
    </>
  );
}

/** Where the learner has to work, so that the layout can put that within reach. */
function workArea({ scene, trials }: Page): string {
  if (scene.homework) return "by-hand";
  if (scene.openNeuron || scene.tab) return "in-tab";
  if (scene.watchCurves) return "on-curves";
  return trials ? "" : "in-settings";
}

export function Player({ visit }: { visit: OpenLesson }) {
  const { pages } = visit;
  const { slug, at } = visit.start;
  const number = indexOf(slug);
  // Opening the same page again starts it afresh too.
  const key = useMemo(() => Symbol(), [visit]);
  return (
    <section class={`lesson ${workArea(pages[at])}`} aria-label="Lesson">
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
      <PageView key={key} visit={visit} />
    </section>
  );
}
