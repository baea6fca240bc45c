// What was understood of a table, for the user to check and correct before training.

import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Plan, TableSummary } from "../../../pkg/full/spiral_lab.js";
import type { Choice } from "../../../pkg/lean/spiral_lab.js";
import { plural } from "../../format.ts";
import { type Offer, offered } from "../../state/tables.ts";
import { BUILT_IN_TABLES } from "../../tables/index.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { Segmented } from "../controls/Segmented.tsx";
import { Select } from "../controls/Select.tsx";
import { ClassMark } from "../controls/Swatches.tsx";
import { Columns } from "./Columns.tsx";
import { FileForm } from "./FileForm.tsx";
import { PixelRows } from "./PixelRows.tsx";
import { Remarks } from "./Remarks.tsx";
import { Reading } from "./reading.ts";
import { SheetPicker } from "./SheetPicker.tsx";
import "./dialogs.css";

const TASKS: Choice<Plan["task"]>[] = [
  { value: "class", label: "as a class", about: "Each different value is a separate class." },
  { value: "number", label: "as a number", about: "The network tries to come close to the value." },
];

function close(): void {
  offered.value = null;
}

function Target({ reading, summary, plan }: { reading: Reading; summary: TableSummary; plan: Plan }) {
  return (
    <div class="preview-target">
      <Select
        label="Predict"
        about="The column that the network learns to predict from the others."
        value={String(plan.target)}
        choices={summary.columns.map(({ label }, index) => ({ value: String(index), label, about: "" }))}
        onChange={({ value }) => reading.setTarget(Number(value))}
      />
      <Segmented
        label="Kind of target"
        value={plan.task}
        choices={TASKS}
        onChange={(task) => reading.changePlan({ task })}
      />
      <div class="legend">
        {reading.outcome.value?.classes.map(([name, count], index) => (
          <span key={name} class="legend-item">
            <ClassMark index={index} />
            <span class="clipped">{name}</span>
            <span class="note">{plural(count, "row")}</span>
          </span>
        ))}
      </div>
    </div>
  );
}

function Verdict({ reading }: { reading: Reading }) {
  const progress = reading.progress.value;
  const outcome = reading.outcome.value;
  const used = reading.table.value?.plan.features.length ?? 0;
  if (progress !== null || reading.isStarting.value)
    return (
      <label class="verdict">
        {progress === null ? "Getting ready…" : "Reading…"}
        <progress value={progress ?? undefined} />
      </label>
    );
  if (!outcome)
    return (
      <p key="problem" class="verdict problem" role="alert">
        {reading.problem.value}
      </p>
    );
  if (reading.usesImages)
    return (
      <p class="verdict" role="status">
        <b>{plural(outcome.rows, "image")}</b> of 28 × 28 pixels, in {outcome.classes.length} classes
      </p>
    );
  return (
    <p class="verdict" role="status">
      <b>{plural(outcome.rows, "row")}</b> to learn from, with {plural(used, "column")} as{" "}
      {plural(outcome.inputs, "input")}
    </p>
  );
}

function Foot({ reading }: { reading: Reading }) {
  const ref = useRef<HTMLDivElement>(null);
  const canStart =
    reading.outcome.value !== null && reading.progress.value === null && !reading.isStarting.value;
  const isFirstLook = useRef(true);
  useEffect(() => {
    // So that Enter is all it takes, when the guesses are right.
    if (canStart && isFirstLook.current) ref.current?.querySelector<HTMLElement>(".primary")?.focus();
    isFirstLook.current &&= reading.progress.value !== null;
  });
  return (
    <div ref={ref} class="preview-foot">
      <Verdict reading={reading} />
      <Button onClick={close}>Cancel</Button>
      <Button look="primary" disabled={!canStart} onClick={() => reading.start()}>
        Start training
      </Button>
    </div>
  );
}

function Body({ reading }: { reading: Reading }) {
  const table = reading.table.value;
  const credit = BUILT_IN_TABLES[reading.offer.built_in ?? ""]?.credit;
  const isCorrected = Object.keys(reading.options.value).length > 0;
  // A refusal that blames the separator or the header comes with the controls for them.
  const isCorrectable = /separator|header/.test(reading.problem.value);
  return (
    <div class="preview-body" inert={reading.isStarting.value}>
      <SheetPicker
        sheets={reading.sheets.value}
        sheet={reading.sheet.value}
        onChange={(sheet) => reading.setSheet(sheet)}
      />
      {table && (
        <>
          <Target reading={reading} {...table} />
          <PixelRows reading={reading} />
          {!reading.usesImages && <Columns reading={reading} {...table} />}
          {reading.offer.isPartial && (
            <p class="note">
              This browser does not have the table’s file, so only the columns in use are here. Open the file
              for the others.
            </p>
          )}
          <Remarks outcome={reading.outcome.value} areImages={reading.usesImages} {...table} />
        </>
      )}
      {credit ? (
        <p class="note">Data: {credit}</p>
      ) : (
        (table || isCorrected || isCorrectable) && <FileForm reading={reading} />
      )}
    </div>
  );
}

export function Preview({ offer }: { offer: Offer }) {
  const reading = useMemo(() => new Reading(offer), [offer]);
  useEffect(() => {
    const { options = {}, plan } = offer;
    reading.read(options, plan && (() => plan));
    return () => reading.cancel();
  }, [reading]);
  return (
    <Dialog wide title={offer.name} onClose={close}>
      <Body reading={reading} />
      <Foot reading={reading} />
    </Dialog>
  );
}
