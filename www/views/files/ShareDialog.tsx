import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { whole } from "../../format.ts";
import { pause } from "../../state/actions.ts";
import { isBorrowed } from "../../state/lessons.ts";
import { complain, notify } from "../../state/notices.ts";
import { currentPage, instructions } from "../../state/page.ts";
import { playing } from "../../state/store.ts";
import { hiddenParts } from "../../state/visibility.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { chosenIn, Segmented } from "../controls/Segmented.tsx";
import { bound, Switch } from "../controls/Switch.tsx";
import { PartsPicker } from "./PartsPicker.tsx";
import { captureMoment, downloadOfflineFile, embedCode, isLocal, type Moment, makeLink } from "./sharing.ts";
import "./files.css";

const AUDIENCES = [
  { value: "anyone" as const, label: "This experiment", about: "A link to what you see now." },
  {
    value: "class" as const,
    label: "For teachers",
    about: "Add instructions and hide controls, then link to it, embed it or use it offline.",
  },
];

/** Text to take elsewhere. It is `undefined` while it is being made. */
function Copyable({ label, text, isMain }: { label: string; text?: string; isMain?: boolean }) {
  const [field, id] = [useRef<HTMLInputElement>(null), useId()];
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text ?? "");
      notify(`${label} copied.`);
    } catch {
      // Plain http has no clipboard, and a frame may be refused it.
      field.current?.focus();
      notify("This browser does not let the page copy. The text is selected: copy it with your keyboard.");
    }
  };
  return (
    <div class="stack copyable">
      <h3>
        <label for={id}>{label}</label>
      </h3>
      <div class="files-row">
        <input
          ref={field}
          id={id}
          class="files-text"
          readOnly
          value={text ?? ""}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button look={isMain ? "primary" : "plain"} disabled={!text} onClick={copy}>
          Copy {label.toLowerCase()}
        </Button>
      </div>
    </div>
  );
}

function leftOut({ isTable, saved, parameters, limits }: Moment): string {
  if (isTable) {
    return "A link never holds your table or what was learned from it, so this one opens on the spiral. To pass those on, use Save or the offline file.";
  }
  if (saved) return "";
  return `The ${whole(parameters)} weights do not fit in a link, which takes ${whole(limits.weights)}. To pass them on, use Save or the offline file.`;
}

export function ShareDialog({ onClose }: { onClose: () => void }) {
  const audience = useSignal<"anyone" | "class">("anyone");
  const moment = useSignal<Moment | undefined>(undefined);
  const link = useSignal<{ address: string; holds: string } | undefined>(undefined);
  const withWeights = useSignal(true);
  const text = useSignal(instructions.peek());
  // What a lesson hides is no choice of the user's.
  const hidden = useSignal(isBorrowed.peek() ? [] : [...hiddenParts.peek()]);
  const page = useComputed(() => ({
    ...currentPage(),
    instructions: text.value,
    hidden_parts: hidden.value,
  }));
  const textId = useId();

  useLayoutEffect(() => {
    // The run waits, so that what is shared is what is on show.
    const wasPlaying = playing.value;
    pause();
    captureMoment().then((captured) => {
      moment.value = captured;
    }, complain);
    return () => {
      playing.value = wasPlaying;
    };
  }, []);
  useSignalEffect(() => {
    if (!moment.value) return;
    let isWanted = true;
    link.value = undefined;
    makeLink(moment.value, page.value, withWeights.value).then((made) => {
      if (isWanted) link.value = made;
    }, complain);
    return () => {
      isWanted = false;
    };
  });
  // The sentence stays while the next link is made, so that typing does not make the dialog jump.
  const holds = useRef("");
  if (link.value) holds.current = link.value.holds;

  const isForClass = audience.value === "class";
  const address = link.value?.address;
  const download = () => downloadOfflineFile(page.value, withWeights.value).catch(complain);
  return (
    <Dialog title="Share" wide={isForClass} onClose={onClose}>
      <div class="files-sections">
        <div>
          <Segmented label="What to share" choices={AUDIENCES} {...chosenIn(audience)} />
        </div>
        <div class={isForClass ? "share for-class" : "share"}>
          {isForClass && (
            <div class="files-sections">
              <div class="stack">
                <h3>
                  <label for={textId}>Instructions</label>
                </h3>
                <textarea
                  id={textId}
                  class="files-text"
                  rows={3}
                  maxLength={moment.value?.limits.instructions}
                  placeholder="What should students try, and what should they look for?"
                  value={text}
                  onInput={(event) => {
                    text.value = event.currentTarget.value;
                  }}
                />
              </div>
              <PartsPicker hidden={hidden} />
            </div>
          )}
          <div class="files-sections">
            <div class="stack">
              <Copyable label="Link" text={address} isMain />
              <p>{holds.current ? `It holds ${holds.current}, and opens paused.` : "Making the link…"}</p>
              {moment.value && leftOut(moment.value) && <p class="note">{leftOut(moment.value)}</p>}
              {isLocal && (
                <p class="note">
                  This address leads to your own computer. Others can paste the link into Open in any Spiral
                  Lab.
                </p>
              )}
              {(isForClass || moment.value?.saved) && (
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
            {isForClass && <Copyable label="Embed code" text={address && embedCode(address)} />}
            {isForClass && (
              <div class="stack offline">
                <h3>Offline file</h3>
                <p class="note">
                  The whole lab and this exercise{moment.value?.isTable && ", your table included,"} as one
                  HTML file that needs no internet.
                </p>
                <Button onClick={download}>Download offline file</Button>
              </div>
            )}
          </div>
        </div>
      </div>
    </Dialog>
  );
}
