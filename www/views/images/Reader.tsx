// The pad, the image as the network gets it, and the network's answer.

import { type ReadonlySignal, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { ImageSetInfo, Reading } from "../../../pkg/lean/spiral_lab.js";
import { showImage } from "../../draw/canvas.ts";
import { useQuery } from "../../engine/queries.ts";
import { percent } from "../../format.ts";
import { dark } from "../../state/display.ts";
import { chosenImage, droppedPhoto, imageShift, showsEvidence } from "../../state/images.ts";
import { padInput } from "../../state/pad.ts";
import { setup } from "../../state/store.ts";
import { Button } from "../controls/Button.tsx";
import { FileButton } from "../controls/FileButton.tsx";
import { SignedScale } from "../controls/Swatches.tsx";
import { Pad, type Strokes } from "./Pad.tsx";
import { Pixels } from "./Pixels.tsx";

const MOST_BARS = 10;
/** An empty pad that, unlike one that was cleared, leaves the chosen image as it is. */
const UNUSED: Strokes = [];

type Answer = ReadonlySignal<Reading | undefined>;

function OwnImage({ set }: { set: ImageSetInfo }) {
  const strokes = useSignal(UNUSED);
  const input = useMemo(() => padInput(set.shape), []);
  useEffect(() => input.stop, []);
  useSignalEffect(() => {
    if (strokes.value !== UNUSED) input.draw(strokes.value);
  });
  useSignalEffect(() => {
    const photo = droppedPhoto.value;
    if (!photo) return;
    droppedPhoto.value = null;
    strokes.value = UNUSED;
    input.photo(photo);
  });
  // An image that is picked on the wall replaces the drawing, since the answer is no longer for that.
  useSignalEffect(() => {
    if (!chosenImage.value?.known?.isPicked) return;
    input.stop();
    strokes.value = UNUSED;
  });
  return (
    <>
      <Pad strokes={strokes} hint={set.name === "digits" ? "Draw a digit here" : "Draw here"} />
      <div class="reader-foot pad-tools">
        <Button
          look="link"
          about="Empty the pad."
          onClick={() => {
            strokes.value = [];
          }}
        >
          Clear
        </Button>
        <FileButton
          look="link"
          accept="image/*"
          about="Let the network read a photo. You can also drop one on the page. It never leaves your browser."
          onFiles={([file]) => {
            droppedPhoto.value = file;
          }}
        >
          Photo…
        </FileButton>
      </div>
    </>
  );
}

function Evidence({ reading }: { reading: Answer }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useSignalEffect(() => {
    if (reading.value?.evidence) showImage(canvas.current, reading.value.evidence);
  });
  return <canvas ref={canvas} class="pixels evidence" />;
}

function Input({ set, reading }: { set: ImageSetInfo; reading: Answer }) {
  const chosen = chosenImage.value;
  const { classes } = setup.value.schema.target;
  const answer = useComputed(() => reading.value?.answer).value;
  const name = answer === undefined ? "" : classes[answer];
  const truth = chosen?.known ? `Label: ${classes[chosen.known.label]}` : "Network input";
  return (
    <>
      <div
        role="img"
        class="network-input"
        aria-label={showsEvidence.value ? `The pixels for and against ${name}` : truth}
      >
        {showsEvidence.value ? (
          <Evidence reading={reading} />
        ) : (
          <Pixels pixels={chosen?.pixels ?? new Uint8Array()} shape={set.shape} shift={imageShift.value} />
        )}
      </div>
      <div class="reader-foot input-caption note">
        {showsEvidence.value ? <SignedScale low="Against" high="For" /> : <span dir="auto">{truth}</span>}
      </div>
    </>
  );
}

function Bars({ reading }: { reading: Answer }) {
  const { classes } = setup.value.schema.target;
  const { beliefs = classes.map(() => 0), answer } = reading.value ?? {};
  const ranked = [...classes.keys()].sort((a, b) => beliefs[b] - beliefs[a]);
  const shown = classes.length > MOST_BARS ? ranked.slice(0, MOST_BARS) : [...classes.keys()];
  return (
    <ul class="bars" aria-label="How sure the network is of each class">
      {shown.map((index) => (
        <li key={index} class={index === answer ? "answer" : ""} style={{ "--share": beliefs[index] }}>
          <span dir="auto">{classes[index]}</span>
          {percent(beliefs[index] ?? 0, 0)}
        </li>
      ))}
    </ul>
  );
}

function Verdict({ reading }: { reading: Answer }) {
  const name = useComputed(() => setup.value.schema.target.classes[reading.value?.answer ?? -1] ?? "–");
  return (
    <div class="reader-foot answer-row">
      <span class="verdict">
        <span class="note">Answer</span>
        {/* A screen reader says it for a drawing, but not for every change that training makes to the rest. */}
        <output aria-label="The network's answer" aria-live={chosenImage.value?.known ? "off" : "polite"}>
          {name}
        </output>
      </span>
      <Button
        look="link"
        about="Color each pixel by how much it counts for or against this answer: its brightness times its gradient."
        pressed={showsEvidence.value}
        onClick={() => {
          showsEvidence.value = !showsEvidence.value;
        }}
      >
        Why?
      </Button>
    </div>
  );
}

export function Reader({ set }: { set: ImageSetInfo }) {
  const chosen = chosenImage.value;
  const theme = showsEvidence.value ? dark.value : undefined;
  const reading = useQuery("read_image", chosen && [chosen.pixels, imageShift.value, theme], { every: 50 });
  return (
    <div class="reader">
      <OwnImage set={set} />
      <Input set={set} reading={reading} />
      <Bars reading={reading} />
      <Verdict reading={reading} />
    </div>
  );
}
