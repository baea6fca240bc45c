import { useSignal } from "@preact/signals";
import { logScale } from "../../state/display.ts";
import { mayFit, threshold } from "../../state/scoring.ts";
import { setup } from "../../state/store.ts";
import { chosenIn, Segmented } from "../controls/Segmented.tsx";
import { bound, Switch } from "../controls/Switch.tsx";
import { lazy } from "../lazy.tsx";
import { Curves } from "./Curves.tsx";
import { ScoreTable } from "./ScoreTable.tsx";
import "./results.css";

const Comparison = lazy(async () => (await import("./Comparison.tsx")).Comparison);
const FitButton = lazy(async () => (await import("./FitButton.tsx")).FitButton);
const Confusion = lazy(async () => (await import("./Confusion.tsx")).Confusion);
const ThresholdNote = lazy(async () => (await import("../scores/ThresholdNote.tsx")).ThresholdNote);
const TableNotes = lazy(async () => (await import("../own-data/TableNotes.tsx")).TableNotes);

export function Results() {
  const chosen = useSignal<"curves" | "confusion">("curves");
  const hasClasses = setup.value.task.classes > 0;
  const shown = hasClasses ? chosen.value : "curves";
  return (
    <section class="results" aria-label="Results">
      <div>
        <ScoreTable />
        {setup.value.settings.data.kind === "table" && <Comparison />}
        {setup.value.settings.data.kind === "table" && <TableNotes />}
        {threshold.value !== null && <ThresholdNote />}
      </div>
      {shown === "curves" ? <Curves /> : <Confusion />}
      <div class="results-foot">
        {hasClasses && (
          <Segmented
            label="Results shown as"
            {...chosenIn(chosen)}
            choices={[
              { value: "curves", label: "Curves", about: "How the scores changed during the run." },
              {
                value: "confusion",
                label: "Confusion matrix",
                about: "Which classes the network confuses with each other.",
              },
            ]}
          />
        )}
        {mayFit.value && <FitButton />}
        {shown === "curves" && (
          <Switch
            label="Log scale"
            about="Stretch the small losses, to see late progress."
            {...bound(logScale)}
          />
        )}
      </div>
    </section>
  );
}
