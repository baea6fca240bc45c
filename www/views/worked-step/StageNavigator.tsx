import type { ComponentChildren } from "preact";
import { pause } from "../../state/actions.ts";
import { source, stageId } from "../../state/worked-step.ts";
import { Button } from "../controls/Button.tsx";
import { tip } from "../controls/Tooltip.tsx";

interface StageNavigatorProps<Stage> {
  stages: Stage[];
  /** Says which point is followed. */
  subject: ComponentChildren;
  /** There is nothing to walk through until the first stage is put right. */
  isBlocked?: boolean;
  children(stage: Stage): ComponentChildren;
}

/** The controls that walk through the stages, and the stage on show. */
export function StageNavigator<Stage extends { id: string; title: string }>(
  props: StageNavigatorProps<Stage>,
) {
  const { stages, subject, isBlocked, children } = props;
  const at = Math.max(
    0,
    stages.findIndex(({ id }) => id === stageId.value),
  );
  const go = (to: number) => {
    // A step can be followed only while it stays the next one.
    if (source.value === "run") pause();
    stageId.value = stages[to].id;
  };
  return (
    <>
      <div class="stage-buttons">
        <Button about="Go back one stage." disabled={at === 0} onClick={() => go(at - 1)}>
          Back
        </Button>
        <select
          aria-label="Stage"
          value={stages[at].id}
          onChange={(event) => go(event.currentTarget.selectedIndex)}
          {...tip("Jump to any stage of the update.")}
        >
          {stages.map(({ id, title }, number) => (
            <option key={id} value={id} disabled={isBlocked && number > 0}>
              {number + 1}. {title}
            </option>
          ))}
        </select>
        <Button
          look="primary"
          about="Go to the next stage."
          disabled={isBlocked || at === stages.length - 1}
          onClick={() => go(at + 1)}
        >
          Next
        </Button>
        <span class="stage-progress" style={{ "--share": at / (stages.length - 1) }} />
        <span class="visually-hidden" role="status">
          Stage {at + 1} of {stages.length}: {stages[at].title}
        </span>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <section key={stages[at].id} class="worked-stage" aria-label={stages[at].title} tabIndex={0}>
        {children(stages[at])}
      </section>
      <div class="subject">{subject}</div>
    </>
  );
}
