import { useSignal } from "@preact/signals";
import { useQuery } from "../../engine/queries.ts";
import { plane, probe, slice } from "../../state/display.ts";
import { running, setup } from "../../state/store.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { Prediction } from "../stage/Probe.tsx";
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

/** What the network predicts for a row that the user types in. */
export function TryRow({ onClose }: { onClose: () => void }) {
  const row = useSignal(plane.value.held);
  const { limits } = setup.value;
  const isOutside = ({ start }: { start: number }) => {
    const [low, high] = limits[start].map(Math.fround);
    return Math.fround(row.value[start]) < low || Math.fround(row.value[start]) > high;
  };
  const outside = spans().find((span) => span.categories.length === 0 && isOutside(span));
  const show = () => {
    const { x, y } = plane.value;
    slice.value = { x, y, held: row.value };
    if (y !== null && !outside) probe.value = [row.value[x], row.value[y]];
    onClose();
  };
  return (
    <Dialog title="Try a row" onClose={onClose}>
      <div class="try-row">
        <RowFields
          sources={spans()}
          row={row.value}
          onChange={(changed) => {
            row.value = changed;
          }}
        />
        <div class="stack try-result">
          <h3>Prediction</h3>
          <Answer row={row.value} />
          {outside && (
            <p class="note">No row of the table has such a “{outside.name}”, so take this with care.</p>
          )}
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
