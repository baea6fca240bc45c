// The wall of images, for the exported picture.

import type { Shape } from "../../../pkg/full/spiral_lab.js";
import type { Size } from "../../draw/canvas.ts";
import { imageDataOf } from "../../draw/pixels.ts";
import { callFull } from "../../engine/full.ts";
import { plural } from "../../format.ts";
import { confusionCell, imageShift, wallSelection } from "../../state/images.ts";
import { setup } from "../../state/store.ts";
import { BUILT_IN } from "../images/credits.tsx";

const COLUMNS = 10;
const ROWS = 8;
const GAP = 3;
/** As in images.css. */
const COLORS = { right: "#20242c", wrong: "#a8231b" };

export function wallText(): string[] {
  const { images, schema } = setup.value;
  const { classes } = schema.target;
  const cell = confusionCell.value;
  const side = images?.test && cell?.is_test !== false ? "Test" : "Training";
  const which = cell
    ? `${side} images of “${classes[cell.label]}” that were read as “${classes[cell.answer]}”`
    : `${side} images${wallSelection.value === "mistakes" ? " with the most confident wrong answers" : ""}`;
  const shift = imageShift.value;
  const moved = shift ? `, moved ${plural(Math.abs(shift), "pixel")} ${shift < 0 ? "left" : "right"}` : "";
  const credit = BUILT_IN[images?.name ?? ""];
  return [
    `${which}${moved}. Under each is its answer. × marks a wrong one.`,
    ...(credit ? [`Images: ${credit.source} (${credit.license}).`] : []),
  ];
}

/** Uses the context's font, and gives the scores of the same step and the height that it left empty. */
export async function drawWall(
  context: CanvasRenderingContext2D,
  saved: Uint8Array,
  shape: Shape,
  size: Size,
) {
  const { classes } = setup.value.schema.target;
  const spec = { selection: wallSelection.value, count: COLUMNS * ROWS, shift: imageShift.value };
  const { wall, pixels, metrics } = await callFull("export_wall", saved, spec);
  const [channels, rows, columns] = shape;
  const [side, height] = [(size.width + GAP) / COLUMNS - GAP, (size.height + GAP) / ROWS - GAP];
  const scale = side / Math.max(rows, columns);
  const small = new OffscreenCanvas(columns, rows);
  context.save();
  context.textAlign = "center";
  for (const [at, { label, answer }] of wall.images.entries()) {
    const [left, top] = [(at % COLUMNS) * (side + GAP), Math.floor(at / COLUMNS) * (height + GAP)];
    context.fillStyle = label === answer ? COLORS.right : COLORS.wrong;
    context.fillRect(left, top, side, height);
    const image = imageDataOf(pixels.subarray(at * channels * rows * columns), shape);
    small.getContext("2d")?.putImageData(image, wall.shift, 0);
    context.drawImage(small, left + (side - scale * columns) / 2, top, scale * columns, scale * rows);
    context.fillStyle = "white";
    const text = `${label === answer ? "" : "× "}${classes[answer].slice(0, 14)}`;
    context.fillText(text, left + side / 2, top + (side + height) / 2, side - 4);
  }
  context.restore();
  return { metrics, unused: (ROWS - Math.ceil(wall.images.length / COLUMNS)) * (height + GAP) };
}
