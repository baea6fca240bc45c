import { useRef } from "preact/hooks";
import { whole } from "../../format.ts";
import { running, scores, setup } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { ClassMark } from "../controls/Swatches.tsx";
import "./confusion.css";

/** While training, the tables are rebuilt this often at most: with 32 classes they are large. */
const REFRESH_MS = 150;

function Table({ title, counts }: { title: string; counts: number[][] }) {
  const { classes } = setup.value.schema.target;
  const heading = (index: number) => (
    <>
      <ClassMark index={index} />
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
              {heading(index)}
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
                {heading(actual)}
              </th>
              {row.map((count, predicted) => (
                <td
                  key={predicted}
                  class={count === 0 ? "none" : ""}
                  style={{ "--share": Math.sqrt(count / total) }}
                >
                  {whole(count)}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function Confusion() {
  const shown = useRef({ at: -Infinity, tables: <div /> });
  const { train = [], test = [] } = scores.value?.confusion ?? {};
  if (!running.value || performance.now() - shown.current.at > REFRESH_MS) {
    const tables = (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: with many classes it scrolls
      <section class="confusions" tabIndex={0} aria-label="Confusion matrices">
        <Table title="Training" counts={train} />
        {shows("test_scores") && <Table title="Test" counts={test} />}
        <p class="note">Rows: the real class. Columns: the network's answer.</p>
      </section>
    );
    shown.current = { at: performance.now(), tables };
  }
  return shown.current.tables;
}
