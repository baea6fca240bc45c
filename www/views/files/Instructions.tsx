import { startingLink } from "../../state/experiments.ts";
import { startAfresh } from "../../state/files.ts";
import { isInLesson } from "../../state/lessons.ts";
import { hasPackedExperiment } from "../../state/offline.ts";
import { exercise, instructions } from "../../state/page.ts";
import { startOver } from "../../state/startup.ts";
import { hiddenParts } from "../../state/visibility.ts";
import { isEmbedded } from "../../storage/session.ts";
import { Button } from "../controls/Button.tsx";
import "./instructions.css";

/** A teacher's words, and the way out of a page that has lost some of its controls. */
export function Instructions() {
  const text = instructions.value.trim();
  if (isInLesson.value || (!text && !exercise.value && hiddenParts.value.size === 0)) return null;
  return (
    <section class="instructions stack" aria-label="Instructions">
      {text && <p dir="auto">{text}</p>}
      {!text && !exercise.value && <p class="note">This exercise hides some of the controls.</p>}
      <div class="instructions-actions">
        {(startingLink.value !== null || hasPackedExperiment) && (
          <Button
            look="link"
            about="Put the experiment back as it was when you opened this. Any answers stay."
            onClick={startOver}
          >
            Start over
          </Button>
        )}
        {!isEmbedded && (
          <Button
            look="link"
            about="Go to the whole lab, with its usual first experiment."
            onClick={startAfresh}
          >
            Leave the exercise
          </Button>
        )}
      </div>
    </section>
  );
}
