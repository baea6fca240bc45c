import { type ReadonlySignal, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Choice } from "../../../pkg/lean/spiral_lab.js";
import { whole } from "../../format.ts";
import { audience, draftHidden, pageToShare, withWeights } from "../../state/exercise-draft.ts";
import { saveFile } from "../../state/exports.ts";
import { hasImages } from "../../state/images.ts";
import { complain, warnOfStorage } from "../../state/notices.ts";
import { serialQueue } from "../../state/queue.ts";
import { playing } from "../../state/store.ts";
import { storeTeacherCopy } from "../../state/teacher-copy.ts";
import { WriteScheduler } from "../../storage/write-scheduler.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { chosenIn, Segmented } from "../controls/Segmented.tsx";
import { bound, Switch } from "../controls/Switch.tsx";
import { ExerciseEditor } from "../homework/ExerciseEditor.tsx";
import { TeacherTools } from "../homework/TeacherTools.tsx";
import { Copyable } from "./Copyable.tsx";
import { PartsPicker } from "./PartsPicker.tsx";
import {
  captureMoment,
  downloadOfflineFile,
  downloadTeacherFile,
  embedCode,
  isLocal,
  type Moment,
  makeLink,
  type Shared,
  startOf,
} from "./sharing.ts";
import "./files.css";

const AUDIENCES: Choice<typeof audience.value>[] = [
  { value: "anyone", label: "This experiment", about: "A link to what you see now." },
  {
    value: "class",
    label: "For teachers",
    about: "Add instructions, questions and goals, hide controls, and mark what students hand in.",
  },
];

type Link = Awaited<ReturnType<typeof makeLink>>;

/** The run waits while the dialog is open, so that what is shared is what is on show. */
function useShared(): ReadonlySignal<Shared | undefined> {
  const moment = useSignal<Moment | undefined>(undefined);
  useLayoutEffect(() => {
    const wasPlaying = playing.value;
    captureMoment().then((captured) => {
      moment.value = captured;
    }, complain);
    return () => {
      playing.value = wasPlaying;
    };
  }, []);
  return useComputed(
    () =>
      moment.value && {
        moment: moment.value,
        page: pageToShare(moment.value.dataFingerprint),
        withWeights: withWeights.value,
      },
  );
}

/** While the next link is made, all but its address stays, so that typing does not make the dialog jump. */
function useLink(shared: ReadonlySignal<Shared | undefined>) {
  const link = useSignal<Partial<Link> & { problem?: string; madeFrom?: Shared }>({});
  const enqueue = useMemo(serialQueue, []);
  useSignalEffect(() => {
    const wanted = shared.value;
    if (!wanted) return;
    let isWanted = true;
    // Making a link can take a second, so those that typing has overtaken are skipped.
    void enqueue(async () => {
      const made = isWanted && (await makeLink(wanted).catch((error: Error) => ({ problem: error.message })));
      if (made && isWanted) link.value = { ...made, madeFrom: wanted };
    });
    return () => {
      isWanted = false;
    };
  });
  return link.value.madeFrom === shared.value ? link.value : { ...link.value, address: undefined };
}

/** Keeps the exercise with its right answers in this browser, for marking and revising. */
function useTeacherCopy(shared: ReadonlySignal<Shared | undefined>): void {
  const scheduler = useMemo(() => {
    let hasWarned = false;
    const write = async () => {
      const latest = shared.peek();
      return latest ? storeTeacherCopy({ page: latest.page, saved: await startOf(latest) }) : 0;
    };
    return new WriteScheduler(write, (error) => {
      if (!hasWarned) warnOfStorage(error, "your right answers. Download the teacher’s file to keep them.");
      hasWarned = true;
    });
  }, []);
  useSignalEffect(() => {
    if (shared.value?.page.exercise) scheduler.noteChange("soon");
  });
}

/** What the link lacks, and whether it is too long. */
function LinkNotes({ link, shared: { moment, withWeights } }: { link: Partial<Link>; shared: Shared }) {
  const { parameters, limits } = moment;
  const length = link.fragment ? location.href.split(/[?#]/)[0].length + link.fragment.length : 0;
  const isForClass = audience.value === "class";
  const notes = [];
  if (link.has_data === false)
    notes.push(
      hasImages.value
        ? "A link never holds your images or what was learned from them, so this one opens on the spiral."
        : "A link never holds your table or what was learned from it, so this one opens on the spiral.",
    );
  else if (withWeights && link.has_network === false)
    notes.push(
      `The ${whole(parameters)} weights do not fit in a link, which takes ${whole(limits.weights)}.`,
    );
  if (length > limits.classroom)
    notes.push(
      `With ${whole(length)} characters, this link is too long for Google Classroom, which takes ${whole(limits.classroom)}.`,
    );
  if (notes.length === 0) return null;
  return (
    <p class="note">
      {notes.join(" ")}{" "}
      {isForClass ? (
        "Give students the offline file instead."
      ) : (
        <Button
          look="link"
          about="Download the whole experiment. Others open it with Open."
          onClick={saveFile}
        >
          Save it as a file instead
        </Button>
      )}
    </p>
  );
}

interface FileOfferProps {
  title: string;
  onDownload(): Promise<void>;
  children: ComponentChildren;
}

function FileOffer({ title, onDownload, children }: FileOfferProps) {
  const isPacking = useSignal(false);
  const download = async () => {
    isPacking.value = true;
    await onDownload().catch(complain);
    isPacking.value = false;
  };
  return (
    <div class="stack offline">
      <h3>{title}</h3>
      <p class="note">{children}</p>
      <Button disabled={isPacking.value} onClick={download}>
        {isPacking.value ? "Preparing…" : `Download ${title.toLowerCase()}`}
      </Button>
    </div>
  );
}

function Outputs({ sharing }: { sharing: ReadonlySignal<Shared | undefined> }) {
  const link = useLink(sharing);
  const { address, holds, problem } = link;
  const shared = sharing.value;
  const isForClass = audience.value === "class";
  const hasOwnTable = link.has_data === false;
  // On the spiral, an exercise that is about a table would make no sense.
  const offersLink = !(isForClass && hasOwnTable);
  return (
    <div class="files-sections">
      <div class="stack">
        {offersLink ? (
          <>
            <Copyable label="Link" text={address} isMain />
            {problem ? (
              <p class="files-problem" role="alert">
                {problem}
              </p>
            ) : (
              <p>{holds ? `It holds ${holds}, and opens paused.` : "Making the link…"}</p>
            )}
            {shared && <LinkNotes link={link} shared={shared} />}
            {isLocal && (
              <p class="note">
                This address leads to your own computer. Others can paste the link into Open in any Spiral
                Lab.
              </p>
            )}
          </>
        ) : (
          <p>A link never holds your own data, so this exercise has none. Give students the offline file.</p>
        )}
        {(isForClass || !hasOwnTable) && (
          <Switch
            label="Include the trained weights"
            about="Without them, the network starts untrained, at step 0."
            {...bound(withWeights)}
          />
        )}
        {isForClass && offersLink && (
          <a href={address} target="_blank" rel="noopener">
            See it as a student, in a new tab
          </a>
        )}
      </div>
      {isForClass && offersLink && (
        <div class="stack">
          <Copyable label="Embed code" text={address && embedCode(address)} />
          {isLocal && (
            <p class="note">For students to load it, make it in a Spiral Lab that is on a website.</p>
          )}
        </div>
      )}
      {isForClass && shared && (
        <FileOffer title="Offline file" onDownload={() => downloadOfflineFile(shared)}>
          The whole lab and this exercise{hasOwnTable && ", your table included,"} as one HTML file that needs
          no internet.
        </FileOffer>
      )}
      {shared?.page.exercise && (
        <FileOffer title="Teacher’s file" onDownload={() => downloadTeacherFile(shared)}>
          For you alone: it has the right answers. You need it to mark or revise in another browser, or next
          year.
        </FileOffer>
      )}
    </div>
  );
}

export function ShareDialog({ onClose }: { onClose: () => void }) {
  const shared = useShared();
  useTeacherCopy(shared);
  const isForClass = audience.value === "class";
  return (
    <Dialog title="Share" wide={isForClass} onClose={onClose}>
      <div class="files-sections">
        <div>
          <Segmented label="What to share" choices={AUDIENCES} {...chosenIn(audience)} />
        </div>
        <div class={isForClass ? "share for-class" : "share"}>
          {isForClass && (
            <div class="files-sections">
              <ExerciseEditor maxInstructions={shared.value?.moment.limits.instructions} />
              <PartsPicker hidden={draftHidden} />
              <TeacherTools />
            </div>
          )}
          <Outputs sharing={shared} />
        </div>
      </div>
    </Dialog>
  );
}
