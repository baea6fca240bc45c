// What a table's scores do not say by themselves.

import { useQuery } from "../../engine/queries.ts";
import { fixed, percent, plural, whole } from "../../format.ts";
import { setup } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import "./dialogs.css";

const MOST_SCORED = 5000;

function Repeats() {
  const repeats = useQuery("repeats", [MOST_SCORED], { every: 200 }).value;
  const all = setup.value.test_points;
  if (!repeats || repeats.count === 0) return null;
  const { accuracy, r2, points } = repeats.others;
  const others = all - repeats.count;
  const score = accuracy !== null ? percent(accuracy) : r2 !== null ? `R² ${fixed(r2)}` : "–";
  if (others <= 0)
    return <p>All {whole(all)} test rows repeat a training row, so the test score proves nothing.</p>;
  return (
    <p data-tip="A network can get a repeated row right by memory alone.">
      {whole(repeats.count)} of {plural(all, "test row")} {repeats.count === 1 ? "repeats" : "repeat"} a
      training row. On the other {whole(others)}:{" "}
      <output aria-label="Test score without repeats" aria-live="off">
        {points < others ? `≈ ${score}` : score}
      </output>
    </p>
  );
}

export function TableNotes() {
  const { train_points, validation_points, test_points } = setup.value;
  return (
    <div class="table-notes note">
      {test_points > 0 ? (
        shows("test_scores") && <Repeats />
      ) : (
        <p>
          There is no test
          {validation_points === 0 && `: all ${whole(train_points)} rows are used for training`}.
        </p>
      )}
    </div>
  );
}
