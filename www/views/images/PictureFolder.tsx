import { type ReadonlySignal, useSignal, useSignalEffect } from "@preact/signals";
import type { Choice } from "../../../pkg/lean/spiral_lab.js";
import { plural, whole } from "../../format.ts";
import type { FileAtPath } from "../../state/images.ts";
import {
  byFolder,
  type ImageClass,
  IN_COLOR,
  IN_GRAY,
  LIKE_DIGITS,
  readFolders,
  trainOnClasses,
} from "../../state/own-images.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { chosenIn, Segmented } from "../controls/Segmented.tsx";
import { Pixels } from "./Pixels.tsx";
import { TrainButton } from "./TrainButton.tsx";

const FRAMINGS = { color: IN_COLOR, gray: IN_GRAY, writing: LIKE_DIGITS };
type Kind = keyof typeof FRAMINGS;

const KINDS: Choice<Kind>[] = [
  { value: "color", label: "Color", about: "The middle square of each picture, as 32 × 32 color pixels." },
  { value: "gray", label: "Gray", about: "The middle square of each picture, as 28 × 28 gray pixels." },
  {
    value: "writing",
    label: "Writing or sketches",
    about: "Each drawing is cut out, made light on dark, and centered in 28 × 28 gray pixels.",
  },
];
const MOST_SHOWN = 10;

type State =
  | { done: ReadonlySignal<number>; total: number }
  | { classes: ImageClass[]; skipped: string[]; kind: Kind }
  | { problem: string };

function usePictures(files: FileAtPath[], chosen: ReadonlySignal<Kind>): State | undefined {
  const state = useSignal<State | undefined>(undefined);
  useSignalEffect(() => {
    const kind = chosen.value;
    let isWanted = true;
    const show = (next: State) => {
      if (isWanted) state.value = next;
    };
    const read = async () => {
      const folders = byFolder(files);
      const { done, result } = readFolders(folders, FRAMINGS[kind], () => isWanted);
      show({ done, total: [...folders.values()].flat().length });
      show({ ...(await result), kind });
    };
    read().catch((error: Error) => show({ problem: error.message }));
    return () => {
      isWanted = false;
    };
  });
  return state.value;
}

export function PictureFolder({ files, onClose }: { files: FileAtPath[]; onClose: () => void }) {
  const kind = useSignal<Kind>("color");
  const state = usePictures(files, kind);
  return (
    <Dialog title="Your pictures" onClose={onClose}>
      <div class="stack own-images">
        <div>
          <Segmented label="Read the pictures as" choices={KINDS} {...chosenIn(kind)} />
        </div>
        <p class="note">
          {KINDS.find(({ value }) => value === kind.value)?.about} The pictures never leave your browser.
        </p>
        {state && "problem" in state && <p role="alert">{state.problem}</p>}
        {state && "done" in state && (
          <progress aria-label="Reading the pictures" value={state.done} max={state.total} />
        )}
        {state && "classes" in state && (
          <>
            <ul class="class-list" aria-label="Classes">
              {state.classes.map(({ name, images }) => (
                <li key={name}>
                  <b dir="auto">{name}</b>
                  <span class="note">{plural(images.length, "picture")}</span>
                  <div class="examples">
                    {images.slice(0, MOST_SHOWN).map((pixels, at) => (
                      <Pixels key={at} pixels={pixels} shape={FRAMINGS[state.kind].shape} />
                    ))}
                  </div>
                </li>
              ))}
            </ul>
            {state.skipped.length > 0 && (
              // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls
              <section class="skipped note" tabIndex={0} aria-label="Skipped files">
                <b>Skipped: {whole(state.skipped.length)}</b>
                {state.skipped.map((text) => (
                  <p key={text}>{text}</p>
                ))}
              </section>
            )}
            <TrainButton
              classes={state.classes}
              train={() => trainOnClasses(state.classes, FRAMINGS[state.kind], "Your pictures").then(onClose)}
            />
          </>
        )}
      </div>
    </Dialog>
  );
}
