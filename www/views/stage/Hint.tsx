import { whole } from "../../format.ts";
import { isInLesson, openLesson } from "../../state/lessons.ts";
import { exercise, instructions } from "../../state/page.ts";
import { known, setup } from "../../state/store.ts";
import { hiddenParts } from "../../state/visibility.ts";
import { Button } from "../controls/Button.tsx";

/** How to read the picture, for a newcomer or for a table. It gives way to any other status. */
export function Hint() {
  const { settings, columns, images } = setup.value;
  const isGuided =
    isInLesson.value || instructions.value !== "" || exercise.value || hiddenParts.value.size > 0;
  if (images && !isGuided) {
    return (
      <p class="hint note" aria-live="off">
        Under each image is the network's answer. Click one, or draw your own.
      </p>
    );
  }
  if (columns.length > 2) {
    return (
      <p class="hint note" aria-live="off">
        The shading is one slice through {whole(columns.length)} inputs, so a point that the network gets
        right can lie on another color.
      </p>
    );
  }
  if (isGuided || JSON.stringify(settings) !== JSON.stringify(known.value.opening)) return null;
  return (
    <p class="hint" aria-live="off">
      A neural network learns to separate the points. The shading is its guess. Drag <b>Hidden size</b> down
      and up, or{" "}
      <Button look="link" about="Open the first short lesson." onClick={() => openLesson("neuron")}>
        take a lesson
      </Button>
      .
    </p>
  );
}
