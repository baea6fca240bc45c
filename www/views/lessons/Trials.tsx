import type { Page } from "../../lessons/format.ts";
import { columnsOf, MEASURES } from "../../state/lesson-goals.ts";
import { running } from "../../state/store.ts";
import { Button } from "../controls/Button.tsx";
import type { Progress } from "./progress.ts";

/** A page's runs, each with a button that starts it and room for its scores. */
export function Trials({ page, progress }: { page: Page; progress: Progress }) {
  const columns = columnsOf(page);
  return (
    <table class="trials">
      <thead>
        <tr>
          <td />
          {columns.map((column) => (
            <th key={column} scope="col">
              {column === "train" && !columns.includes("test") && !columns.includes("validation")
                ? "Accuracy"
                : MEASURES[column].label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {page.trials?.map((trial, row) => {
          const isCurrent = progress.current.value === trial;
          const waiting = isCurrent && running.value ? "…" : "–";
          return (
            <tr key={trial.label} aria-current={isCurrent || undefined}>
              <th scope="row">
                <Button icon="play" label={`Run ${trial.label}`} onClick={() => progress.run(trial)}>
                  {trial.label}
                </Button>
              </th>
              {columns.map((column, at) => (
                <td key={column}>{progress.results.value[row][at] ?? waiting}</td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
