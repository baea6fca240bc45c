// The network's predictions for a file of rows that it has not seen.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { download } from "../../download.ts";
import { spawnTableWorker } from "../../engine/table.ts";
import type { TableWorker } from "../../engine/table-protocol.ts";
import { plural, whole } from "../../format.ts";
import { pauseAndCopy } from "../../state/exports.ts";
import { threshold } from "../../state/scoring.ts";
import { newRows, type Offer, offered } from "../../state/tables.ts";
import { shows } from "../../state/visibility.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { untranslated } from "../translation.ts";
import { RemarkList, skipped } from "./Remarks.tsx";
import { SheetPicker } from "./SheetPicker.tsx";
import "./dialogs.css";

type Predicted = ReturnType<TableWorker["predict"]>;

function close(): void {
  newRows.value = null;
}

/** The new columns come first here, so that a wide table cannot push them out of sight. */
function FirstRows({ predicted: { header, first_rows, first_added } }: { predicted: Predicted }) {
  const all = [...header.keys()];
  const order = [...all.slice(first_added), ...all.slice(0, Math.min(first_added, 40))];
  const look = (column: number) => (column >= first_added ? "target" : undefined);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="sheet" tabIndex={0}>
      <table aria-label="The first predictions">
        <thead>
          <tr>
            {order.map((column) => (
              <th key={column} class={look(column)} scope="col">
                <b class="clipped">{header[column]}</b>
              </th>
            ))}
          </tr>
        </thead>
        <tbody {...untranslated}>
          {first_rows.map((cells) => (
            <tr key={cells}>
              {order.map((column) => (
                <td key={column} class={look(column)}>
                  <span class="clipped">{cells[column]}</span>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function NewRows({ offer }: { offer: Offer }) {
  const result = useSignal<Predicted | Error | null>(null);
  const workbook = useSignal<{ sheets: string[]; sheet?: string }>({ sheets: [] });
  useEffect(() => {
    const { api, answerTo, stop } = spawnTableWorker();
    const predict = async () => {
      const { saved } = await pauseAndCopy();
      workbook.value = await api.open(offer.source, offer.sheet ?? undefined);
      return api.predict(saved, threshold.value);
    };
    void answerTo(predict())
      .catch((error: Error) => error)
      .then((outcome) => {
        result.value = outcome;
        stop();
      });
    return stop;
  }, [offer]);

  const problem = result.value instanceof Error ? result.value.message : "";
  const predicted = result.value instanceof Error ? null : result.value;
  const train = () => {
    close();
    offered.value = { ...offer, relation: "other" };
  };
  const save = () =>
    predicted && download(`${offer.name.replace(/\.\w+$/, "")}-predicted.csv`, predicted.file, "text/csv");
  return (
    <Dialog wide title={`Predictions for ${offer.name}`} onClose={close}>
      <div class="preview-body">
        <SheetPicker
          {...workbook.value}
          onChange={(sheet) => {
            newRows.value = { ...offer, sheet };
          }}
        />
        {predicted && <FirstRows predicted={predicted} />}
        {predicted && <RemarkList remarks={[...predicted.notes, ...predicted.left_out.map(skipped)]} />}
      </div>
      <div class="preview-foot">
        {problem ? (
          <p key="problem" class="verdict problem" role="alert">
            {problem}
          </p>
        ) : (
          <p class="verdict" role="status">
            {predicted
              ? `${plural(predicted.rows, "row")} predicted by the network at step ${whole(predicted.step)}`
              : "Predicting…"}
          </p>
        )}
        {shows("own_data") && (
          <Button about="Use this file as a new table, with a target among its columns." onClick={train}>
            Train on it instead
          </Button>
        )}
        {!problem && (
          <Button look="primary" disabled={!predicted} onClick={save}>
            Download with predictions
          </Button>
        )}
      </div>
    </Dialog>
  );
}
