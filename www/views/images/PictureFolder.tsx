import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Framing } from "../../../pkg/full/spiral_lab.js";
import type { Choice } from "../../../pkg/lean/spiral_lab.js";
import { plural, whole } from "../../format.ts";
import { folderReader, type Pictures } from "../../state/image-folders.ts";
import type { FileAtPath } from "../../state/images.ts";
import { LIKE_DIGITS, trainOnClasses } from "../../state/own-images.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { chosenIn, Segmented } from "../controls/Segmented.tsx";
import { Pixels } from "./Pixels.tsx";
import { TrainButton } from "./TrainButton.tsx";

const FRAMINGS = {
  color: { shape: [3, 32, 32], object: null },
  gray: { shape: [1, 28, 28], object: null },
  writing: LIKE_DIGITS,
} satisfies Record<string, Framing>;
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

interface FolderProps {
  files: FileAtPath[];
  onClose: () => void;
}

/** Shows the first pictures at once, so that the user can judge the framing while the rest are read. */
function Classes({ files, framing, onClose }: FolderProps & { framing: Framing }) {
  const state = useSignal<Pictures & { isComplete?: true }>({ classes: [], skipped: [] });
  const progress = useSignal(0);
  const problem = useSignal("");
  useLayoutEffect(() => {
    let reader: ReturnType<typeof folderReader> | undefined;
    const read = async () => {
      reader = folderReader(files, framing, (share) => {
        progress.value = share;
      });
      state.value = await reader.read(MOST_SHOWN);
      state.value = { ...(await reader.read(Infinity)), isComplete: true };
    };
    read().catch(({ message }: Error) => {
      reader?.stop();
      problem.value = message;
    });
    return () => reader?.stop();
  }, []);

  if (problem.value) return <p role="alert">{problem}</p>;
  const { classes, skipped, isComplete } = state.value;
  return (
    <>
      {classes.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls
        <ul class="class-list" tabIndex={0} aria-label="Classes">
          {classes.map(({ name, images }) => (
            <li key={name}>
              <b dir="auto">{name}</b>
              {isComplete && <span class="note">{plural(images.length, "picture")}</span>}
              <div class="examples">
                {images.slice(0, MOST_SHOWN).map((pixels, at) => (
                  <Pixels key={at} pixels={pixels} shape={framing.shape} />
                ))}
              </div>
            </li>
          ))}
        </ul>
      )}
      {isComplete && skipped.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls
        <section class="skipped note" tabIndex={0} aria-label="Skipped files">
          <b>Skipped: {whole(skipped.length)}</b>
          {skipped.map((text) => (
            <p key={text}>{text}</p>
          ))}
        </section>
      )}
      {isComplete ? (
        <TrainButton
          classes={classes}
          train={() => trainOnClasses(classes, framing, "Your pictures").then(onClose)}
        />
      ) : (
        <progress aria-label="Reading the pictures" value={progress} />
      )}
    </>
  );
}

export function PictureFolder(folder: FolderProps) {
  const kind = useSignal<Kind>("color");
  return (
    <Dialog title="Your pictures" onClose={folder.onClose}>
      <div class="stack own-images">
        <div>
          <Segmented label="Read the pictures as" choices={KINDS} {...chosenIn(kind)} />
        </div>
        <p class="note">
          {KINDS.find(({ value }) => value === kind.value)?.about} The pictures never leave your browser.
        </p>
        <Classes key={kind.value} {...folder} framing={FRAMINGS[kind.value]} />
      </div>
    </Dialog>
  );
}
