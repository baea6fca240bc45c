// The teacher's table of hand-ins, and the way back to it from a student's run.

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Row } from "../../../pkg/full/spiral_lab.js";
import { download } from "../../download.ts";
import { plural, whole } from "../../format.ts";
import { fileDialog, handIns, markFiles } from "../../state/dialogs.ts";
import { fileStem } from "../../state/exercise-files.ts";
import { experiment } from "../../state/experiments.ts";
import { TEACHER_EXTENSION } from "../../state/files.ts";
import { type Marked, markHandIns, openHandedInRun } from "../../state/marking.ts";
import { complain } from "../../state/notices.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { FileButton } from "../controls/FileButton.tsx";
import { MarksTable } from "./MarksTable.tsx";
import "../files/files.css";
import "./homework.css";

/** While the files are being marked, it gives words that say how far that has come. */
function useMarked(files: File[]): Marked | Error | string {
  const state = useSignal<Marked | Error | string>("");
  useLayoutEffect(() => {
    const marking = new AbortController();
    const show = (next: typeof state.value) => {
      if (!marking.signal.aborted) state.value = next;
    };
    const onProgress = (done: number, all: number) => show(`Marking… ${whole(done)} of ${whole(all)}`);
    const earlier = isMarked(state.value) ? state.value : undefined;
    show(files.length > 0 ? "Marking…" : "Drop the files that your students handed in, or choose them.");
    if (files.length > 0)
      markHandIns(files, { earlier, signal: marking.signal, onProgress }).then(show, show);
    return () => marking.abort();
  }, [files]);
  return state.value;
}

const isMarked = (state: Marked | Error | string): state is Marked =>
  typeof state !== "string" && !(state instanceof Error);

function summaryOf({ exercise, marks: { rows } }: Marked): string {
  const count = rows.filter((row) => row.points !== null).length;
  const rest = count < rows.length ? ` ${plural(rows.length - count, "file")} could not be marked.` : "";
  return `${plural(count, "hand-in")} marked${exercise.title && ` for “${exercise.title}”`}.${rest}`;
}

function Sheet({ marked, onOpen }: { marked: Marked; onOpen(row: Row, part: number): void }) {
  return (
    <>
      {!marked.hasTeacherCopy && (
        <p class="marks-advice">
          This browser does not know the right answers{marked.start ? "" : " or your data"}, so the points are
          not complete. Add your teacher’s file, which ends in {TEACHER_EXTENSION}.
        </p>
      )}
      {marked.marks.rows.length > 0 && <MarksTable marked={marked} onOpen={onOpen} />}
      {marked.pictures.some((each) => each.length > 0) && (
        <p class="note">
          Every score is computed here from the student’s weights, on the exercise’s own data. Click a name or
          a picture to open that run.
        </p>
      )}
    </>
  );
}

export function Marking({ files }: { files: File[] }) {
  const result = useMarked(files);
  const marked = isMarked(result) ? result : undefined;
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
    marked && download(`${fileStem(marked.exercise.title)}-marks.csv`, marked.csv, "text/csv");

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
  return (
    <Dialog title="Mark hand-ins" wide onClose={close}>
      <div class="files-sections marking">
        <div class="files-row">
          {result instanceof Error ? (
            <p class="files-problem" role="alert">
              {result.message}
            </p>
          ) : (
            <p role="status">{isMarked(result) ? summaryOf(result) : result}</p>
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
