import { percent } from "../../format.ts";
import { tab } from "../../state/display.ts";
import { scoresView, threshold } from "../../state/scoring.ts";
import { Button } from "../controls/Button.tsx";

/** Says that the threshold has been moved, while its slider is out of sight. */
export function ThresholdNote() {
  if (threshold.value === null || (tab.value === "scores" && scoresView.value === "errors")) return null;
  return (
    <p class="note">
      The picture and predictions use a threshold of {percent(threshold.value, 0)}.{" "}
      <Button
        look="link"
        about="The accuracies above always use 50%."
        onClick={() => {
          threshold.value = null;
        }}
      >
        Use 50%
      </Button>
    </p>
  );
}
