import { useSignal } from "@preact/signals";
import type { TableRow } from "../../../pkg/lean/spiral_lab.js";
import { useQuery } from "../../engine/queries.ts";
import { plane, probe, slice, targetText } from "../../state/display.ts";
import { running, setup } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { Prediction } from "../stage/Probe.tsx";
import { untranslated } from "../translation.ts";
import { RowFields } from "./RowFields.tsx";
import { spans } from "./spans.ts";

function Answer({ row }: { row: number[] }) {
  const outputs = useQuery("predict", [new Float32Array(row)], { every: 100 }).value;
  return (
    <div class="answer" role="status" aria-label="Prediction" aria-live={running.value ? "off" : "polite"}>
      {outputs?.length === setup.value.task.outputs && <Prediction outputs={outputs} />}
    </div>
  );
}

/** What the table says of a row that has not been changed. */
function Truth({ row: { target, is_test } }: { row: TableRow }) {
  const { classes } = setup.value.schema.target;
  return (
    <p class="note">
      This is a {is_test ? "test" : "training"} row. The table says{" "}
      <b {...untranslated}>{classes[target] ?? targetText(target)}</b>.
    </p>
  );
}

/** What the network predicts for a row of the table, and for changes that the user makes to it. */
export function TryRow({ onClose }: { onClose: () => void }) {
  const index = useSignal(0);
  const real = useQuery("table_row", [index.value, shows("test_scores")], { every: Infinity }).value;
  const changed = useSignal<number[] | null>(null);
  if (real?.spot.length !== setup.value.columns.length) return null;
  const row = changed.value ?? real.spot;
  const next = () => {
    changed.value = null;
    index.value++;
  };
  const { limits, task, schema } = setup.value;
  const isOutside = ({ start }: { start: number }) => {
    const [low, high] = limits[start].map(Math.fround);
    return Math.fround(row[start]) < low || Math.fround(row[start]) > high;
  };
  const outside = spans().find((span) => span.categories.length === 0 && isOutside(span));
  const show = () => {
    const { x, y } = plane.value;
    slice.value = { x, y, held: row };
    if (y !== null && !outside) probe.value = [row[x], row[y]];
    onClose();
  };
  return (
    <Dialog title="Try a row" onClose={onClose}>
      <div class="try-row">
        <RowFields
          sources={spans()}
          row={row}
          onChange={(values) => {
            changed.value = values;
          }}
        />
        <div class="stack try-result">
          {/* The prediction of a number names the target itself. */}
          <h3>Predicted {task.classes > 0 && <span {...untranslated}>{schema.target.name}</span>}</h3>
          <Answer row={row} />
          {!changed.value && <Truth row={real} />}
          {outside && (
            <p class="note">
              No row of the table has such a “{outside.name}”, so this prediction may be wrong.
            </p>
          )}
          <Button look="link" about="Start from another row of the table." onClick={next}>
            Another row
          </Button>
          {plane.value.y !== null && (
            <Button look="link" about="Move the slice so that it passes through this row." onClick={show}>
              Show it in the picture
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
