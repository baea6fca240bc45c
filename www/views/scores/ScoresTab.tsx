import { useSignal } from "@preact/signals";
import type { SplitName } from "../../../pkg/lean/spiral_lab.js";
import { mayFit, type ScoresView, SPLITS, scoresView, shownSplits } from "../../state/scoring.ts";
import { setup } from "../../state/store.ts";
import { Segmented } from "../controls/Segmented.tsx";
import { Classes } from "./Classes.tsx";
import { Columns } from "./Columns.tsx";
import { Errors } from "./Errors.tsx";
import { Trials } from "./Trials.tsx";
import "./scores.css";

function views(): { value: ScoresView; label: string; about: string }[] {
  const { kind } = setup.value.settings.data;
  const columns = kind === "table" ? "Columns" : "Inputs";
  return [
    { value: "errors", label: "Errors", about: "What the network gets wrong." } as const,
    ...(kind === "images"
      ? []
      : [{ value: "columns", label: columns, about: "Which matter most." } as const]),
    ...(mayFit.value
      ? [{ value: "fit", label: "Penalties", about: "What Auto-fit has tried." } as const]
      : []),
  ];
}

export function ScoresTab() {
  const wanted = useSignal<SplitName>("validation");
  const splits = shownSplits.value;
  const split = splits.includes(wanted.value) ? wanted.value : splits.at(-1);
  const choices = views();
  const view = choices.some(({ value }) => value === scoresView.value) ? scoresView.value : "errors";
  if (!split) return <p class="note">There are no points to score yet.</p>;
  const View = view === "columns" ? Columns : setup.value.task.classes > 0 ? Classes : Errors;
  return (
    <div class="scores-tab">
      <div class="scores-row">
        {choices.length > 1 && (
          <Segmented
            label="Scores shown"
            value={view}
            choices={choices}
            onChange={(value) => {
              scoresView.value = value;
            }}
          />
        )}
        {view !== "fit" && (
          <Segmented
            label="Points that are scored"
            value={split}
            choices={splits.map((value) => ({ value, ...SPLITS[value] }))}
            onChange={(value) => {
              wanted.value = value;
            }}
          />
        )}
      </div>
      {view === "fit" ? <Trials /> : <View split={split} />}
    </div>
  );
}
