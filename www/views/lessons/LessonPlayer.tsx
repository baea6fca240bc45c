// A built-in lesson in the player.

import { useSignalEffect } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Page } from "../../lessons/format.ts";
import { LESSONS } from "../../lessons/index.ts";
import { hasPagesNumbers, withoutQuotes } from "../../state/lesson-goals.ts";
import { leaveLesson, type OpenLesson, openLesson } from "../../state/lessons.ts";
import { running } from "../../state/store.ts";
import { homework } from "../../state/worked-step.ts";
import { Button } from "../controls/Button.tsx";
import { Player } from "./Player.tsx";
import { Prose } from "./Prose.tsx";
import { useProgress } from "./progress.ts";
import { Trials } from "./Trials.tsx";

const indexOf = (slug: string) => LESSONS.findIndex((entry) => entry.slug === slug);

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
  const progress = useProgress(visit);
  const { guess, outcome } = progress;
  const reached = (!page.prediction || guess.value !== "") && outcome.value !== "";
  const lastWords = progress.isOutdated.value ? withoutQuotes(page) : outcome.value;
  const onward = nextButton(visit);

  useSignalEffect(() => {
    if (running.value && page.scene.watchCurves)
      document.querySelector(".results")?.scrollIntoView({ block: "nearest" });
  });

  return (
    <Player
      page={page}
      guess={guess}
      outcome={
        reached && (
          <>
            {lastWords !== outcome.value && (
              <p class="note">The numbers have changed since you reached it.</p>
            )}
            <p>
              <Prose>{lastWords}</Prose>
            </p>
          </>
        )
      }
      takesFocus
      onPrevious={at > 0 ? () => openLesson(slug, at - 1) : undefined}
      nextButton={
        <Button
          look={reached ? "primary" : "quiet"}
          about={reached ? undefined : "Continue without finishing this part."}
          onClick={onward.go}
        >
          {reached ? onward.label : "Skip"}
        </Button>
      }
    >
      {page.trials && <Trials page={page} progress={progress} />}
      <RestoreNumbers page={page} />
    </Player>
  );
}

/** Where the learner has to work, so that the layout can put that within reach. */
function workArea({ scene, trials }: Page): string {
  if (scene.homework) return "by-hand";
  if (scene.openNeuron || scene.tab) return "in-tab";
  if (scene.watchCurves) return "on-curves";
  return trials ? "" : "in-settings";
}

export function LessonPlayer({ visit }: { visit: OpenLesson }) {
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
