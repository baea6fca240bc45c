import type { ComponentChildren } from "preact";
import { pause } from "../../state/actions.ts";
import { revealPicture } from "../../state/display.ts";
import { type Cell, confusionCell, imageShift, wallSelection } from "../../state/images.ts";
import { setup } from "../../state/store.ts";
import { onArrow } from "../controls/arrows.ts";

/** A cell of the confusion matrix that puts its images on the wall. Arrow keys move between cells. */
export function CellButton({ cell, children }: { cell: Cell; children: ComponentChildren }) {
  const { classes } = setup.value.schema.target;
  const { label, answer, is_test } = cell;
  const chosen = confusionCell.value?.is_test === is_test ? confusionCell.value : undefined;
  const isChosen = chosen?.label === label && chosen.answer === answer;
  const about = `Show the images of ${classes[label]} that are read as ${classes[answer]}.`;

  const open = () => {
    // During training the matrix counts only a sample, and would differ from the wall.
    pause();
    imageShift.value = 0;
    wallSelection.value = { cell };
    revealPicture();
  };
  const onKeyDown = onArrow((across, down, { target }) => {
    const all = (target as Element).closest("table")?.querySelectorAll("button");
    all?.[(label + down) * classes.length + answer + across]?.focus();
  });
  return (
    <button
      type="button"
      tabIndex={(chosen ? isChosen : label + answer === 0) ? 0 : -1}
      aria-pressed={isChosen}
      aria-description={about}
      data-tip={about}
      onClick={open}
      onKeyDown={onKeyDown}
    >
      {children}
    </button>
  );
}
