// In place of the boundary: a wall of test images, and one image to draw or to look at closely.

import { type ReadonlySignal, useComputed, useSignalEffect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Choice, ImageSetInfo, Wall as WallData } from "../../../pkg/lean/spiral_lab.js";
import { type Size, useSize } from "../../draw/canvas.ts";
import { useQuery } from "../../engine/queries.ts";
import { plural, short, whole } from "../../format.ts";
import { revealPicture } from "../../state/display.ts";
import { addConvolution, hasConvolution, removeConvolution } from "../../state/image-actions.ts";
import { keepImagesComing } from "../../state/image-download.ts";
import {
  confusionCell,
  imageSet,
  imageSetKey,
  imageShift,
  isRevealDue,
  wallPage,
  wallSelection,
} from "../../state/images.ts";
import { setup } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { Button } from "../controls/Button.tsx";
import { Segmented } from "../controls/Segmented.tsx";
import { Track } from "../controls/Slider.tsx";
import { linearScale } from "../controls/scale.ts";
import { Reader } from "./Reader.tsx";
import { hasShortNames, Wall } from "./Wall.tsx";
import "./images.css";

/** In CSS pixels, as in images.css. */
const GAP = 3;
const LABEL_HEIGHT = 15;

type Answer = ReadonlySignal<WallData | undefined>;

/** Tiles about `side` wide, in the grid that leaves the least room empty. */
function gridFor({ width, height }: Size, side: number) {
  const usual = Math.max(2, Math.round((width + GAP) / (side + GAP)));
  const grids = [usual - 1, usual, usual + 1].map((columns) => {
    const rowHeight = (width + GAP) / columns + LABEL_HEIGHT;
    const rows = Math.max(1, Math.floor((height + GAP) / rowHeight));
    return { columns, rows, gap: Math.abs(height + GAP - rows * rowHeight) };
  });
  return grids.sort((a, b) => a.gap - b.gap)[0];
}

function Head({ set }: { set: ImageSetInfo }) {
  const selection = wallSelection.value;
  const { classes } = setup.value.schema.target;
  const choices: Choice<"page" | "mistakes" | "cell">[] = [
    set.test > 0
      ? { value: "page", label: "Test images", about: "Images that the network never learns from." }
      : {
          value: "page",
          label: "Training images",
          about: "There are too few images to keep any for testing.",
        },
    { value: "mistakes", label: "Mistakes", about: "The wrong answers that the network is most sure of." },
  ];
  const cell = confusionCell.value;
  if (cell) {
    const label = `${classes[cell.label]} read as ${classes[cell.answer]}`;
    choices.push({ value: "cell", label, about: "The images in one cell of the confusion matrix." });
  }
  return (
    <div class="image-head">
      <Segmented
        label="Images shown"
        choices={choices}
        value={cell ? "cell" : selection === "mistakes" ? "mistakes" : "page"}
        onChange={(value) => {
          wallSelection.value = value === "mistakes" ? value : { page: 0 };
        }}
      />
      {shows("layers") &&
        (hasConvolution.value ? (
          <Button about="Start again with the dense layers alone." onClick={removeConvolution}>
            Remove convolution
          </Button>
        ) : (
          <Button
            icon="plus"
            about="Start again with small filters that slide over the image, in front of the dense layers."
            onClick={addConvolution}
          >
            Add convolution
          </Button>
        ))}
    </div>
  );
}

function summary(wall: WallData | undefined): string {
  if (!wall) return "";
  const { images, found, is_test, is_complete } = wall;
  if (wallPage.value !== undefined) {
    const right = images.filter(({ label, answer }) => label === answer).length;
    return `${whole(right)} of ${whole(images.length)} are right`;
  }
  const all = plural(found, confusionCell.value ? `${is_test ? "test" : "training"} image` : "mistake");
  if (!is_complete) return `${all} so far…`;
  return found > 1 ? `${all}, most confident first` : all;
}

function Foot({ wall, set, count }: { wall: Answer; set: ImageSetInfo; count: number }) {
  const text = useComputed(() => summary(wall.value));
  const page = wallPage.value;
  const hasMore = (setup.value.test_points || setup.value.train_points) > count;
  const reach = Math.ceil(set.shape[2] / 4);
  const about = "Move the images left or right before the network reads them. Training is not changed.";
  return (
    <div class="image-foot">
      <span class="legend-item">
        <span class="wrong-mark" />
        {hasShortNames.value ? "Wrong (label)" : "Wrong"}
      </span>
      <output class="note" aria-label="Images on the wall" aria-live="off">
        {text}
      </output>
      {page !== undefined && hasMore && (
        <Button
          look="link"
          about="Show the next images."
          onClick={() => {
            wallSelection.value = { page: page + 1 };
          }}
        >
          Next page
        </Button>
      )}
      <div class="shift">
        <label for="image-shift" data-tip={about}>
          Shift
        </label>
        <Track
          id="image-shift"
          label="Shift"
          about={about}
          value={imageShift.value}
          text={plural(imageShift.value, "pixel")}
          scale={linearScale({ min: -reach, max: reach, whole: true }, 1)}
          onChange={(value) => {
            imageShift.value = value;
          }}
        />
        <span aria-hidden="true">{short(imageShift.value)}</span>
      </div>
    </div>
  );
}

function LiveWall({ wall, set, columns }: { wall: Answer; set: ImageSetInfo; columns: number }) {
  return wall.value ? <Wall wall={wall.value} shape={set.shape} columns={columns} /> : null;
}

function Stage({ set }: { set: ImageSetInfo }) {
  const frame = useRef<HTMLDivElement>(null);
  const size = useSize(frame).value;
  const { rows, columns } = gridFor(size, hasShortNames.value ? 43 : 58);
  const spec = { selection: wallSelection.value, count: rows * columns, shift: imageShift.value };
  const wall = useQuery("wall", size.width > 0 ? [spec] : null, { every: 80 });
  return (
    <>
      <Head set={set} />
      <div class="boundary image-stage">
        <div ref={frame} class="wall-frame">
          <LiveWall {...{ wall, set, columns }} />
        </div>
        <Foot wall={wall} set={set} count={spec.count} />
        <Reader set={set} />
      </div>
    </>
  );
}

export function ImageStage() {
  useEffect(keepImagesComing, []);
  useSignalEffect(() => {
    if (!isRevealDue.value) return;
    isRevealDue.value = false;
    revealPicture();
  });
  return imageSet.value && <Stage key={imageSetKey.value} set={imageSet.value} />;
}
