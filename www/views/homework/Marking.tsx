// The teacher's table of hand-ins, and the way back to it from a student's run.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Row } from "../../../pkg/full/spiral_lab.js";
import { download } from "../../download.ts";
import { plural } from "../../format.ts";
import { fileDialog, handIns, markFiles } from "../../state/dialogs.ts";
import { dark } from "../../state/display.ts";
import { experiment } from "../../state/experiments.ts";
import { type Marked, markHandIns, openHandedInRun } from "../../state/marking.ts";
import { complain } from "../../state/notices.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { FileButton } from "../controls/FileButton.tsx";
import { MarksTable } from "./MarksTable.tsx";
import "../files/files.css";
import "./homework.css";

function useMarked(files: File[]): Marked | Error | undefined {
  const marked = useSignal<Marked | Error | undefined>(undefined);
  useEffect(() => {
    let isWanted = true;
    const show = (result: Marked | Error) => {
      if (isWanted) marked.value = result;
    };
    marked.value = undefined;
    if (files.length > 0) markHandIns(files).then(show, show);
    return () => {
      isWanted = false;
    };
  }, [files, dark.value]);
  return marked.value;
}

function summaryOf({ exercise, marks: { rows } }: Marked): string {
  const count = rows.filter((row) => row.points !== null).length;
  const rest = count < rows.length ? ` ${plural(rows.length - count, "file")} could not be marked.` : "";
  return `${exercise.title && `${exercise.title}: `}${plural(count, "hand-in")} marked.${rest}`;
}

function Sheet({ marked, onOpen }: { marked: Marked; onOpen(row: Row, part: number): void }) {
  return (
    <>
      {!marked.hasTeacherCopy && (
        <p class="marks-advice">
          This browser does not have your copy of the exercise, so it does not know the right answers
          {marked.start ? "" : " or your table"}. Add the teacher’s file to mark those too.
        </p>
      )}
      {marked.marks.rows.length > 0 && <MarksTable marked={marked} onOpen={onOpen} />}
      <p class="note">
        Every score is computed here from the student’s weights, on the exercise’s own data. Steps are as the
        file says. Click a name or a picture to open that run.
      </p>
    </>
  );
}

export function Marking({ files }: { files: File[] }) {
  const result = useMarked(files);
  const marked = result instanceof Error ? undefined : result;
  const opened = useSignal<{ id?: string; name: string } | undefined>(undefined);
  const close = () => {
    fileDialog.value = null;
    handIns.value = null;
  };
  const openRun = async (row: Row, part: number) => {
    if (!marked) return;
    await openHandedInRun(marked, row.index, part);
    opened.value = { id: experiment.peek()?.id, name: row.name };
    fileDialog.value = null;
  };
  const exportCsv = async () =>
    marked && download(`${marked.exercise.title || "Exercise"} marks.csv`, marked.csv, "text/csv");

  if (fileDialog.value !== "marks") {
    return (
      <section class="instructions stack" aria-label="Marking">
        {opened.value?.id === experiment.value?.id && <p dir="auto">The run of {opened.value?.name}</p>}
        <div class="instructions-actions">
          <Button
            look="link"
            onClick={() => {
              fileDialog.value = "marks";
            }}
          >
            Back to the marks
          </Button>
        </div>
      </section>
    );
  }
  const waiting =
    files.length > 0 ? "Marking…" : "Drop the files that your students handed in, or choose them.";
  return (
    <Dialog title="Mark hand-ins" wide onClose={close}>
      <div class="files-sections marking">
        <div class="files-row">
          {result instanceof Error ? (
            <p class="files-problem" role="alert">
              {result.message}
            </p>
          ) : (
            <p role="status">{marked ? summaryOf(marked) : waiting}</p>
          )}
          <FileButton multiple look={marked ? "plain" : "primary"} onFiles={markFiles}>
            Add files…
          </FileButton>
          {marked && (
            <Button look="primary" onClick={() => exportCsv().catch(complain)}>
              Export CSV
            </Button>
          )}
        </div>
        {marked && <Sheet marked={marked} onOpen={(row, part) => openRun(row, part).catch(complain)} />}
      </div>
    </Dialog>
  );
}
