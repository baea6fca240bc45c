// What Share makes of an experiment: a link, embed code and files.

import { type ReadonlySignal, useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { whole } from "../../format.ts";
import { audience, withWeights } from "../../state/exercise-draft.ts";
import { saveFile } from "../../state/exports.ts";
import { hasImages } from "../../state/images.ts";
import { isReached, measureRun } from "../../state/lesson-goals.ts";
import { complain } from "../../state/notices.ts";
import { serialQueue } from "../../state/queue.ts";
import { scores } from "../../state/store.ts";
import { Button } from "../controls/Button.tsx";
import { bound, Switch } from "../controls/Switch.tsx";
import { Copyable } from "./Copyable.tsx";
import {
  downloadOfflineFile,
  downloadTeacherFile,
  embedCode,
  isLocal,
  makeLink,
  type Shared,
} from "./sharing.ts";

type Link = Awaited<ReturnType<typeof makeLink>>;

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

/** A teacher who has tried a goal out would otherwise give the solution away. */
function SolvedWarning({ shared: { moment, page, withWeights } }: { shared: Shared }) {
  const metrics = scores.value?.metrics;
  if (!withWeights || !metrics) return null;
  const measured = measureRun(metrics, moment.parameters);
  const at = page.exercise?.parts.findIndex(({ goal }) => goal && isReached(goal, measured)) ?? -1;
  return at < 0 ? null : <p class="remark">With these weights, the goal of part {at + 1} is met already.</p>;
}

export function ShareOutputs({ sharing }: { sharing: ReadonlySignal<Shared | undefined> }) {
  const link = useLink(sharing);
  const { address, holds, problem } = link;
  const shared = sharing.value;
  const isForClass = audience.value === "class";
  const hasOwnData = link.has_data === false;
  // On the spiral, an exercise that is about a table would make no sense.
  const offersLink = !(isForClass && hasOwnData);
  return (
    <div class="files-sections outputs">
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
          <p>A link never holds your own data. Give students the offline file.</p>
        )}
        {(isForClass || !hasOwnData) && (
          <Switch
            label="Include the trained weights"
            about="Without them, the network starts untrained, at step 0."
            {...bound(withWeights)}
          />
        )}
        {shared && <SolvedWarning shared={shared} />}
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
          The whole lab and this exercise{hasOwnData && ", with your data,"} as one HTML file that needs no
          internet.
          {hasOwnData && " On a phone or a tablet, students choose it under Open in any Spiral Lab."}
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
