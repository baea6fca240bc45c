// The big picture as a figure for a report: always on white, with axes, a legend and a caption.

import type { View } from "../../../pkg/lean/spiral_lab.js";
import { drawCurve } from "../../draw/curve.ts";
import {
  classColor,
  classShape,
  type DotStyle,
  dotRadius,
  drawDots,
  drawRings,
  toPixel,
} from "../../draw/marks.ts";
import { labeledTicks } from "../../draw/ticks.ts";
import { callFull } from "../../engine/full.ts";
import { short } from "../../format.ts";
import {
  axisOrigins,
  hardShading,
  isCurve,
  lightPalette,
  mostDots,
  plane,
  showMistakes,
  showTest,
  targetEnds,
  view,
} from "../../state/display.ts";
import { hasImages } from "../../state/images.ts";
import { threshold } from "../../state/scoring.ts";
import { setup } from "../../state/store.ts";
import { scoresText, settingsText } from "./caption.ts";
import { drawWall, wallText } from "./image-figure.ts";

type Context = CanvasRenderingContext2D;

/** Lengths are in points, which have this many pixels a side. */
const SCALE = 2;
const PLOT = { width: 600, height: 600 };
const MARGIN = { left: 76, right: 28, top: 52, bottom: 16 };
const LINE = 19;
const INK = "#1f242c";
const MUTED = "#5f6672";
const EDGE = "#b9bdc2";

function setFont(context: Context, color: string, size = 13, weight = 400): void {
  context.fillStyle = color;
  context.font = `${weight} ${size}px Inter, system-ui, sans-serif`;
}

/** `text`, cut short if it is wider than `width`. */
function fitted(context: Context, text: string, width = PLOT.width): string {
  const letters = [...text.slice(0, 300)];
  const result = () => (letters.join("") === text ? text : `${letters.join("")}…`);
  while (context.measureText(result()).width > width) letters.pop();
  return result();
}

/** Sets words and marks in lines under the plot. */
class Flow {
  private left = 0;
  constructor(
    private readonly context: Context,
    public top: number,
  ) {}

  /** Room for something `width` wide, on this line or the next. */
  take(width: number): [left: number, top: number] {
    if (this.left > 0 && this.left + width > PLOT.width) this.endLine();
    this.left += width;
    return [this.left - width, this.top];
  }

  /** Writes `text` unbroken, after `indent` points of room, and says where that room is. */
  piece(text: string, indent = 0, gap = 4): [left: number, top: number] {
    const shown = fitted(this.context, text, PLOT.width - indent);
    const [left, top] = this.take(indent + this.context.measureText(shown).width);
    this.context.fillText(shown, left + indent, top);
    this.left += gap;
    return [left, top];
  }

  paragraph(text: string): void {
    for (const word of text.trim().split(/[ \t\n]+/)) this.piece(word);
    this.endLine();
  }

  endLine(extra = 0): void {
    this.left = 0;
    this.top += LINE + extra;
  }
}

function drawAxes(context: Context, shown: View): void {
  const { columns, schema, task } = setup.value;
  const { x, y } = plane.value;
  context.strokeStyle = EDGE;
  context.lineWidth = 1;
  context.strokeRect(0, 0, PLOT.width, PLOT.height);
  setFont(context, MUTED, 12);
  context.textAlign = "center";
  const [xOrigin, yOrigin] = axisOrigins.value;
  const write = (value: number) => short(value, 6);
  for (const [value, text] of labeledTicks([shown.x_min, shown.x_max], xOrigin, 7, write)) {
    const [left] = toPixel([value, 0], shown, PLOT);
    context.fillRect(left - 0.5, PLOT.height, 1, 4);
    context.fillText(text, left, PLOT.height + 15);
  }
  context.textAlign = "right";
  const heights = labeledTicks([shown.y_min, shown.y_max], yOrigin, 7, write);
  for (const [value, text] of y === null && task.classes > 0 ? [] : heights) {
    const [, top] = toPixel([0, value], shown, PLOT);
    context.fillRect(-4, top - 0.5, 4, 1);
    context.fillText(text, -8, top, 44);
  }
  setFont(context, INK);
  context.textAlign = "center";
  context.fillText(fitted(context, columns[x]), PLOT.width / 2, PLOT.height + 34);
  context.rotate(-Math.PI / 2);
  context.fillText(fitted(context, y === null ? schema.target.name : columns[y]), -PLOT.height / 2, -60);
  context.rotate(Math.PI / 2);
  context.textAlign = "left";
}

function drawLegend(context: Context, flow: Flow): void {
  const { schema, train_points } = setup.value;
  const palette = lightPalette.value;
  const { classes, name } = schema.target;
  setFont(context, INK);
  (isCurve.value ? ["Data"] : classes).forEach((label, index) => {
    const [left, top] = flow.piece(label, 16, 14);
    context.save();
    context.transform(4, 0, 0, 4, left + 6, top);
    context.fillStyle = classColor(palette, index);
    context.fill(new Path2D(classShape(index)));
    context.restore();
  });
  if (isCurve.value) {
    const [left, top] = flow.piece("Prediction", 24, 14);
    context.fillRect(left, top - 1, 18, 2);
  } else if (classes.length === 0) {
    flow.piece(`Predicted ${name}: ${targetEnds.value.low}`, 0, 6);
    const [left, top] = flow.piece(targetEnds.value.high, 86, 14);
    const ramp = context.createLinearGradient(left, 0, left + 80, 0);
    [palette.negative, palette.background, palette.positive].forEach(
      (color, at) => void ramp.addColorStop(at / 2, color),
    );
    context.fillStyle = ramp;
    context.fillRect(left, top - 4, 80, 8);
  }
  setFont(context, MUTED);
  if (classes.length > 0 && !hardShading.value) flow.piece("Stronger color: more certain", 0, 14);
  if (showTest.value)
    flow.piece(`${classes.length > 0 || isCurve.value ? "Hollow" : "Diamonds"}: test`, 0, 14);
  if (showMistakes.value && classes.length > 0) flow.piece("Ringed: wrong", 0, 14);
  if (train_points > mostDots.value) flow.piece("A sample of the points is drawn");
  flow.endLine(8);
}

async function drawPlot(context: Context, saved: Uint8Array) {
  // Read now, since the user may change them while the plot is worked out.
  const shown = view.value;
  const { task } = setup.value;
  const asCurve = isCurve.value;
  const withTest = showTest.value;
  const withRings = showMistakes.value;
  const spec = {
    width: SCALE * PLOT.width,
    height: SCALE * PLOT.height,
    view: shown,
    plane: plane.value,
    hard: hardShading.value,
    line_width: 2.5,
    threshold: threshold.value,
  };
  const { shading, curve, train, test, metrics } = await callFull(
    "export_picture",
    saved,
    spec,
    mostDots.value,
  );

  if (!asCurve) context.putImageData(shading.image, SCALE * MARGIN.left, SCALE * MARGIN.top);
  context.save();
  context.rect(0, 0, PLOT.width, PLOT.height);
  context.clip();
  const target = task.classes > 0 ? "class" : asCurve ? "height" : "signed";
  const style: DotStyle = {
    view: shown,
    size: PLOT,
    palette: lightPalette.value,
    target,
    radius: dotRadius(train.length / 4, PLOT),
  };
  for (const dots of withTest ? [test, train] : [train]) {
    drawDots(context, dots, { ...style, hollow: dots === test });
    if (withRings) drawRings(context, dots, style);
  }
  if (asCurve) drawCurve(context, curve, style);
  context.restore();
  return metrics;
}

/** Everything but the plot and the scores. It gives the flow in which the scores are to follow. */
function drawFrame(context: Context): Flow {
  context.fillStyle = "white";
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.setTransform(SCALE, 0, 0, SCALE, SCALE * MARGIN.left, SCALE * MARGIN.top);
  context.textBaseline = "middle";
  setFont(context, INK, 18, 600);
  context.fillText(fitted(context, setup.value.schema.name), 0, -22);
  const flow = new Flow(context, PLOT.height + (hasImages.value ? 22 : 62));
  if (!hasImages.value) {
    drawAxes(context, view.value);
    drawLegend(context, flow);
  }
  setFont(context, MUTED);
  for (const text of [...(hasImages.value ? wallText() : []), ...settingsText()]) flow.paragraph(text);
  return flow;
}

export async function figure(saved: Uint8Array): Promise<Blob> {
  // Drawn on a tall sheet, which is cut to size once the length of the caption is known.
  const sheet = new OffscreenCanvas(SCALE * (MARGIN.left + PLOT.width + MARGIN.right), SCALE * 2000);
  const context = sheet.getContext("2d") as unknown as Context;
  // The frame goes first, since the user may change the settings while the plot is worked out.
  const flow = drawFrame(context);
  const { images } = setup.value;
  setFont(context, INK, 11, 500);
  const { metrics, unused } = images
    ? await drawWall(context, saved, images.shape, PLOT)
    : { metrics: await drawPlot(context, saved), unused: 0 };
  setFont(context, INK, 13, 600);
  for (const text of scoresText(metrics)) flow.paragraph(text);

  const cut = new OffscreenCanvas(sheet.width, SCALE * (MARGIN.top + flow.top + MARGIN.bottom - unused));
  // The caption moves up over any rows that a wall has left empty.
  const plotEnd = SCALE * (MARGIN.top + PLOT.height - unused);
  cut.getContext("2d")?.drawImage(sheet, 0, -SCALE * unused);
  cut.getContext("2d")?.drawImage(sheet, 0, 0, sheet.width, plotEnd, 0, 0, sheet.width, plotEnd);
  return cut.convertToBlob({ type: "image/png" });
}
