import { type ReadonlySignal, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Choice } from "../../../pkg/lean/spiral_lab.js";
import { audience, draftHidden, pageToShare, withWeights } from "../../state/exercise-draft.ts";
import { storeTeacherCopy } from "../../state/exercise-files.ts";
import { experiment } from "../../state/experiments.ts";
import { complain, warnOfStorage } from "../../state/notices.ts";
import { playing } from "../../state/store.ts";
import { WriteScheduler } from "../../storage/write-scheduler.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { chosenIn, Segmented } from "../controls/Segmented.tsx";
import { ExerciseEditor } from "../homework/ExerciseEditor.tsx";
import { ReviseForm, TeacherButtons } from "../homework/TeacherTools.tsx";
import { PartsPicker } from "./PartsPicker.tsx";
import { ShareOutputs } from "./ShareOutputs.tsx";
import { captureMoment, type Moment, type Shared, startOf } from "./sharing.ts";
import "./files.css";

const AUDIENCES: Choice<typeof audience.value>[] = [
  { value: "anyone", label: "This experiment", about: "A link to what you see now." },
  {
    value: "class",
    label: "For teachers",
    about: "Add instructions, questions and goals, hide controls, and mark what students hand in.",
  },
];

/** The run waits while the dialog is open, so that what is shared is what is on show. */
function useShared(): ReadonlySignal<Shared | undefined> {
  const moment = useSignal<Moment | undefined>(undefined);
  // Revising an exercise, or a dropped file, brings another experiment.
  const id = experiment.value?.id;
  useLayoutEffect(() => {
    const wasPlaying = playing.value;
    const isOnShow = () => experiment.peek()?.id === id;
    moment.value = undefined;
    captureMoment().then((captured) => {
      if (isOnShow()) moment.value = captured;
    }, complain);
    return () => {
      if (isOnShow()) playing.value = wasPlaying;
    };
  }, [id]);
  return useComputed(
    () =>
      moment.value && {
        moment: moment.value,
        page: pageToShare(moment.value.dataFingerprint),
        withWeights: withWeights.value,
      },
  );
}

/** Keeps the exercise with its right answers in this browser, for marking and revising. */
function useTeacherCopy(shared: ReadonlySignal<Shared | undefined>): void {
  const latest = useRef<Shared | undefined>(undefined);
  const scheduler = useMemo(() => {
    let hasWarned = false;
    const write = async () => {
      const copy = latest.current;
      return copy ? storeTeacherCopy({ page: copy.page, saved: await startOf(copy) }) : 0;
    };
    return new WriteScheduler(write, (error) => {
      if (!hasWarned) warnOfStorage(error, "your right answers. Download the teacher’s file to keep them.");
      hasWarned = true;
    });
  }, []);
  useSignalEffect(() => {
    if (!shared.value?.page.exercise) return;
    latest.current = shared.value;
    scheduler.noteChange("soon");
  });
}

export function ShareDialog({ onClose }: { onClose: () => void }) {
  const shared = useShared();
  useTeacherCopy(shared);
  const isForClass = audience.value === "class";
  return (
    <Dialog title="Share" wide={isForClass} onClose={onClose}>
      <div class="files-sections">
        <div class="files-row share-head">
          <Segmented label="What to share" choices={AUDIENCES} {...chosenIn(audience)} />
          {isForClass && <TeacherButtons />}
        </div>
        <div class={isForClass ? "share for-class" : "share"}>
          {isForClass && (
            <div class="files-sections">
              <ExerciseEditor maxInstructions={shared.value?.moment.limits.instructions} />
              <PartsPicker hidden={draftHidden} />
              <ReviseForm />
            </div>
          )}
          <div>
            <ShareOutputs sharing={shared} />
          </div>
        </div>
      </div>
    </Dialog>
  );
}
