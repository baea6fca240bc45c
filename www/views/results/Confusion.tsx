import { useRef } from "preact/hooks";
import type { SplitName } from "../../../pkg/lean/spiral_lab.js";
import { useQuery } from "../../engine/queries.ts";
import { percent, whole } from "../../format.ts";
import { hasImages } from "../../state/images.ts";
import { threshold } from "../../state/scoring.ts";
import { running, scores, setup } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { ClassMark } from "../controls/Swatches.tsx";
import { CellButton } from "../images/CellButton.tsx";
import { untranslated } from "../translation.ts";
import "./confusion.css";

/** While training, the tables are rebuilt this often at most: with 32 classes they are large. */
const REFRESH_MS = 150;

function Table({ title, isTest, counts }: { title: string; isTest: boolean; counts: number[][] }) {
  const { classes } = setup.value.schema.target;
  // The wall of images has no marks to refer to, so there the names are written, cut to `letters`.
  const heading = (index: number, letters: number) => (
    <>
      {hasImages.value ? (
        <span aria-hidden="true" {...untranslated}>
          {[...classes[index]].slice(0, letters).join("")}
        </span>
      ) : (
        <ClassMark index={index} />
      )}
      <span class="visually-hidden">{classes[index]}</span>
    </>
  );
  return (
    <table class={counts.length > 5 ? "confusion dense" : "confusion"}>
      <caption>{title}</caption>
      <thead>
        <tr>
          <td />
          {counts.map((_, index) => (
            <th key={index} scope="col" data-tip={`Predicted as ${classes[index]}`}>
              {heading(index, 2)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {counts.map((row, actual) => {
          const total = row.reduce((sum, count) => sum + count, 0) || 1;
          return (
            <tr key={actual}>
              <th scope="row" data-tip={`Really ${classes[actual]}`}>
                {heading(actual, 9)}
              </th>
              {row.map((count, predicted) => (
                <td
                  key={predicted}
                  class={count === 0 ? "none" : ""}
                  style={{ "--share": Math.sqrt(count / total) }}
                >
                  {hasImages.value ? (
                    <CellButton cell={{ is_test: isTest, label: actual, answer: predicted }}>
                      {whole(count)}
                    </CellButton>
                  ) : (
                    whole(count)
                  )}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function useCounts(split: SplitName): number[][] {
  const report = useQuery("report", threshold.value === null ? null : [split, threshold.value], {
    every: REFRESH_MS,
  });
  return report.value?.classes?.confusion ?? scores.value?.confusion[split] ?? [];
}

export function Confusion() {
  const shown = useRef({ at: -Infinity, tables: <div /> });
  const [train, validation, test] = [useCounts("train"), useCounts("validation"), useCounts("test")];
  if (!running.value || performance.now() - shown.current.at > REFRESH_MS) {
    const tables = (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: with many classes it scrolls
      <section class="confusions" tabIndex={0} aria-label="Confusion matrices">
        <Table title="Training" isTest={false} counts={train} />
        {setup.value.validation_points > 0 && !hasImages.value && (
          <Table title="Validation" isTest={false} counts={validation} />
        )}
        {shows("test_scores") && <Table title="Test" isTest counts={test} />}
        <p class="note">
          Rows: the real class. Columns: the network's answer.
          {threshold.value !== null && ` Threshold: ${percent(threshold.value, 0)}.`}
          {hasImages.value && " Click a cell to see its images."}
        </p>
      </section>
    );
    shown.current = { at: performance.now(), tables };
  }
  return shown.current.tables;
}
