import { type ReadonlySignal, useSignal, useSignalEffect } from "@preact/signals";
import { useId, useLayoutEffect } from "preact/hooks";
import type { Choice } from "../../../pkg/lean/spiral_lab.js";
import { whole } from "../../format.ts";
import { pause } from "../../state/actions.ts";
import { complain } from "../../state/notices.ts";
import { playing } from "../../state/store.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { chosenIn, Segmented } from "../controls/Segmented.tsx";
import { bound, Switch } from "../controls/Switch.tsx";
import { Copyable } from "./Copyable.tsx";
import { audience, draftHidden, draftInstructions, pageToShare, withWeights } from "./draft.ts";
import { PartsPicker } from "./PartsPicker.tsx";
import { captureMoment, downloadOfflineFile, embedCode, isLocal, type Moment, makeLink } from "./sharing.ts";
import "./files.css";

const AUDIENCES: Choice<typeof audience.value>[] = [
  { value: "anyone", label: "This experiment", about: "A link to what you see now." },
  {
    value: "class",
    label: "For teachers",
    about: "Add instructions and hide controls, then link to it, embed it or use it offline.",
  },
];

/** The run waits while the dialog is open, so that what is shared is what is on show. */
function useMoment(): ReadonlySignal<Moment | undefined> {
  const moment = useSignal<Moment | undefined>(undefined);
  useLayoutEffect(() => {
    const wasPlaying = playing.value;
    pause();
    captureMoment().then((captured) => {
      moment.value = captured;
    }, complain);
    return () => {
      playing.value = wasPlaying;
    };
  }, []);
  return moment;
}

/** While the next link is made, `holds` stays, so that typing does not make the dialog jump. */
function useLink(moment: ReadonlySignal<Moment | undefined>) {
  const link = useSignal<{ address?: string; holds?: string }>({});
  useSignalEffect(() => {
    if (!moment.value) return;
    let isWanted = true;
    link.value = { holds: link.peek().holds };
    makeLink(moment.value, pageToShare.value, withWeights.value).then((made) => {
      if (isWanted) link.value = made;
    }, complain);
    return () => {
      isWanted = false;
    };
  });
  return link.value;
}

function Exercise({ maxLength }: { maxLength?: number }) {
  const id = useId();
  return (
    <div class="files-sections">
      <div class="stack">
        <h3>
          <label for={id}>Instructions</label>
        </h3>
        <textarea
          id={id}
          class="files-text"
          rows={3}
          dir="auto"
          maxLength={maxLength}
          placeholder="What should students try, and what should they look for?"
          value={draftInstructions}
          onInput={(event) => {
            draftInstructions.value = event.currentTarget.value;
          }}
        />
      </div>
      <PartsPicker hidden={draftHidden} />
    </div>
  );
}

function LeftOut({ isTable, saved, parameters, limits }: Moment) {
  if (isTable)
    return (
      <p class="note">
        A link never holds your table or what was learned from it, so this one opens on the spiral. To pass
        those on, use Save or the offline file.
      </p>
    );
  if (saved) return null;
  return (
    <p class="note">
      The {whole(parameters)} weights do not fit in a link, which takes {whole(limits.weights)}. To pass them
      on, use Save or the offline file.
    </p>
  );
}

function Embed({ address }: { address?: string }) {
  return (
    <div class="stack">
      <Copyable label="Embed code" text={address && embedCode(address)} />
      {isLocal && <p class="note">For students to load it, make it in a Spiral Lab that is on a website.</p>}
    </div>
  );
}

function Offline({ hasTable }: { hasTable?: boolean }) {
  const isPacking = useSignal(false);
  const download = async () => {
    isPacking.value = true;
    await downloadOfflineFile(pageToShare.value, withWeights.value).catch(complain);
    isPacking.value = false;
  };
  return (
    <div class="stack offline">
      <h3>Offline file</h3>
      <p class="note">
        The whole lab and this exercise{hasTable && ", your table included,"} as one HTML file that needs no
        internet.
      </p>
      <Button disabled={isPacking.value} onClick={download}>
        {isPacking.value ? "Preparing…" : "Download offline file"}
      </Button>
    </div>
  );
}

export function ShareDialog({ onClose }: { onClose: () => void }) {
  const captured = useMoment();
  const { address, holds } = useLink(captured);
  const moment = captured.value;
  const isForClass = audience.value === "class";
  return (
    <Dialog title="Share" wide={isForClass} onClose={onClose}>
      <div class="files-sections">
        <div>
          <Segmented label="What to share" choices={AUDIENCES} {...chosenIn(audience)} />
        </div>
        <div class={isForClass ? "share for-class" : "share"}>
          {isForClass && <Exercise maxLength={moment?.limits.instructions} />}
          <div class="files-sections">
            <div class="stack">
              <Copyable label="Link" text={address} isMain />
              <p>{holds ? `It holds ${holds}, and opens paused.` : "Making the link…"}</p>
              {moment && <LeftOut {...moment} />}
              {isLocal && (
                <p class="note">
                  This address leads to your own computer. Others can paste the link into Open in any Spiral
                  Lab.
                </p>
              )}
              {(isForClass || moment?.saved) && (
                <Switch
                  label="Include the trained weights"
                  about="Without them, the network starts untrained, at step 0."
                  {...bound(withWeights)}
                />
              )}
              {isForClass && (
                <a href={address} target="_blank" rel="noopener">
                  See it as a student, in a new tab
                </a>
              )}
            </div>
            {isForClass && <Embed address={address} />}
            {isForClass && <Offline hasTable={moment?.isTable} />}
          </div>
        </div>
      </div>
    </Dialog>
  );
}
