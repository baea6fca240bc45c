import { useSignal } from "@preact/signals";
import { whole } from "../../format.ts";
import {
  addDrawing,
  addDrawnClass,
  changeDrawnClass,
  drawnClasses,
  MAX_DRAWINGS,
} from "../../state/drawn-classes.ts";
import { type ImageClass, LIKE_DIGITS, MAX_CLASSES, trainOnClasses } from "../../state/own-images.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { Pad, type Strokes } from "./Pad.tsx";
import { Pixels } from "./Pixels.tsx";
import { TrainButton } from "./TrainButton.tsx";

interface RowProps extends ImageClass {
  index: number;
  /** Left out while there is nothing to add. */
  add?: () => unknown;
}

function Row({ index, name, images, add }: RowProps) {
  return (
    <li>
      <input
        type="text"
        dir="auto"
        maxLength={24}
        aria-label={`Name of class ${index + 1}`}
        value={name}
        onInput={({ currentTarget }) => changeDrawnClass(index, { name: currentTarget.value })}
      />
      <span class="note">{whole(images.length)}</span>
      <Button
        icon="plus"
        label={`Add the drawing to ${name}`}
        about="Add what is on the pad to this class."
        disabled={!add}
        onClick={() => add?.()}
      >
        Add
      </Button>
      <div class="examples">
        {images.map((pixels, at) => (
          <button
            key={at}
            type="button"
            aria-label={`Remove drawing ${at + 1} of ${name}`}
            data-tip="Remove this drawing."
            onClick={() => changeDrawnClass(index, { images: images.toSpliced(at, 1) })}
          >
            <Pixels pixels={pixels} shape={LIKE_DIGITS.shape} />
          </button>
        ))}
      </div>
    </li>
  );
}

export function DrawnClasses({ onClose }: { onClose: () => void }) {
  const strokes = useSignal<Strokes>([]);
  const error = useSignal("");
  const classes = drawnClasses.value;
  const used = classes.filter(({ images }) => images.length > 0);
  const isFull = used.flatMap(({ images }) => images).length >= MAX_DRAWINGS;
  const mayAdd = strokes.value.length > 0 && !isFull;
  const clear = () => {
    strokes.value = [];
  };
  const add = (index: number) => {
    const drawing = strokes.value;
    clear();
    error.value = "";
    addDrawing(index, drawing).catch(({ message }: Error) => {
      [error.value, strokes.value] = [message, drawing];
    });
  };
  return (
    <Dialog title="Draw your own classes" onClose={onClose}>
      <div class="stack own-images">
        <div class="drawing-row">
          <Pad strokes={strokes} hint="Draw an example here" />
          <div class="stack">
            <p>Draw a letter, a sign or a small picture, and add it to its class. Then draw the next.</p>
            <Button look="link" about="Empty the pad." onClick={clear}>
              Clear
            </Button>
            <p role="alert">{isFull ? `${MAX_DRAWINGS} drawings are the limit.` : error}</p>
          </div>
        </div>
        <ul class="class-list" aria-label="Classes">
          {classes.map((each, index) => (
            <Row key={index} {...each} index={index} add={mayAdd ? () => add(index) : undefined} />
          ))}
        </ul>
        {classes.length < MAX_CLASSES && (
          <Button look="link" about="A class without drawings is left out." onClick={addDrawnClass}>
            Add a class
          </Button>
        )}
        <TrainButton
          classes={used}
          train={() => trainOnClasses(used, LIKE_DIGITS, "Your drawings").then(onClose)}
        />
      </div>
    </Dialog>
  );
}
