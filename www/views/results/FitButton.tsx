import { tab } from "../../state/display.ts";
import { isFitting, startFit, stopFit } from "../../state/fit.ts";
import { scoresView } from "../../state/scoring.ts";
import { Button } from "../controls/Button.tsx";

function start(): Promise<void> {
  tab.value = "scores";
  scoresView.value = "fit";
  return startFit();
}

export function FitButton() {
  return (
    <Button
      look="link"
      about="Choose the L2 penalty and when to stop by trying them, without the test points."
      onClick={isFitting.value ? stopFit : start}
    >
      {isFitting.value ? "Stop auto-fit" : "Auto-fit"}
    </Button>
  );
}
