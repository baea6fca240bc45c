import { whole } from "../../format.ts";
import { isInLesson } from "../../state/lessons.ts";
import { earlierWork, isEarlierWorkOffered, openRecent } from "../../state/recent.ts";
import type { Summary } from "../../storage/database.ts";
import { Button } from "../controls/Button.tsx";
import "./instructions.css";

export function dateText(at: number): string {
  return new Date(at).toLocaleString("en-US", {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}

function describe({ name, step, at }: Summary): string {
  return [name, step !== undefined && `step ${whole(step)}`, dateText(at)].filter(Boolean).join(", ");
}

/** A quiet line that offers what this browser last worked on. */
export function EarlierWork() {
  const last = earlierWork.value;
  if (!last) return null;
  // It keeps its room, or the page would move under the first drag of a slider.
  const visibility = isEarlierWorkOffered.value && !isInLesson.value ? "visible" : "hidden";
  return (
    <p class="earlier-work note" style={{ visibility }}>
      <Button look="link" about="Open it as you left it." onClick={() => openRecent(last.id)}>
        Continue your last experiment
      </Button>
      <span dir="auto">{describe(last)}</span>
    </p>
  );
}
