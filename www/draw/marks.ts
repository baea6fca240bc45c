// The shape and color of each class, and the dots of the data.

import type { Palette, View } from "../../pkg/lean/spiral_lab.js";
import type { Point } from "../state/display.ts";
import { type Size, stroke } from "./canvas.ts";

/** A closed outline through `radii`, repeated `times` around the circle. */
function outline(times: number, radii: number[], turn = 0): string {
  const count = times * radii.length;
  const corners = Array.from({ length: count }, (_, index) => {
    const angle = 2 * Math.PI * (index / count + turn);
    const radius = radii[index % radii.length];
    return `${(radius * Math.sin(angle)).toFixed(2)} ${(-radius * Math.cos(angle)).toFixed(2)}`;
  });
  return `M${corners.join("L")}Z`;
}

/** SVG paths of about the same area, within a radius of 1.5. */
const SHAPES = [
  "M1 0A1 1 0 0 1-1 0A1 1 0 0 1 1 0Z",
  outline(3, [1.4]),
  outline(4, [1.25], 1 / 8),
  outline(4, [1.3]),
  outline(3, [1.4], 1 / 2),
  outline(5, [1.5, 0.7]),
  outline(4, [1.5, 0.65], 1 / 8),
  outline(3, [1.4], 1 / 4),
  outline(4, [1.5, 0.65]),
  outline(3, [1.4], 3 / 4),
];

/** Past ten classes the colors repeat, each time with another shape. */
function shapeNumber(index: number): number {
  return (index + Math.floor(index / SHAPES.length)) % SHAPES.length;
}

export function classShape(index: number): string {
  return SHAPES[shapeNumber(index)];
}

export function classColor(palette: Palette, index: number): string {
  return palette.classes[index % palette.classes.length];
}

/** The end of the diverging scale that has the sign of `value`. */
export function signColor(palette: Palette, value: number): string {
  return value < 0 ? palette.negative : palette.positive;
}

/** The diverging scale as a CSS color, for `value` from −1 to 1. */
export function signedColor(palette: Palette, value: number): string {
  const share = Math.round(100 * Math.min(1, Math.abs(value)));
  return `color-mix(in srgb, ${signColor(palette, value)} ${share}%, ${palette.background})`;
}

export function toPixel([x, y]: Point, view: View, { width, height }: Size): Point {
  return [
    ((x - view.x_min) / (view.x_max - view.x_min)) * width,
    ((view.y_max - y) / (view.y_max - view.y_min)) * height,
  ];
}

export function fromPixel([left, top]: Point, view: View, { width, height }: Size): Point {
  return [
    view.x_min + (left / width) * (view.x_max - view.x_min),
    view.y_max - (top / height) * (view.y_max - view.y_min),
  ];
}

export interface DotStyle {
  view: View;
  size: Size;
  palette: Palette;
  /** Whether a dot's target is a class, a place on the diverging scale, or told by its height. */
  target: "class" | "signed" | "height";
  /** Test points are hollow. */
  hollow?: boolean;
  radius?: number;
}

const PATHS = SHAPES.map((shape) => new Path2D(shape));

/** Smaller dots for a crowd, or for a small picture. */
export function dotRadius(count: number, { width }: Size): number {
  return Math.max(1.6, Math.min(5, 1.5 + width / 230, width / (4 * Math.sqrt(count))));
}

function dotLook(value: number, { target, palette, hollow }: DotStyle) {
  // A number's color is its value, so there a diamond tells test points apart.
  if (target === "signed")
    return { path: PATHS[hollow ? 3 : 0], fill: signedColor(palette, value), edge: palette.line };
  const index = target === "class" ? value : 0;
  const path = PATHS[shapeNumber(index)];
  const color = classColor(palette, index);
  return hollow
    ? { path, fill: palette.background, edge: color }
    : { path, fill: color, edge: palette.background };
}

/** `dots` holds x, y, target and misclassified for each point, as `Lab.dots` gives them. */
export function drawDots(context: CanvasRenderingContext2D, dots: Float32Array, style: DotStyle): void {
  const { view, size, target, hollow, radius = dotRadius(dots.length / 4, size) } = style;
  const base = context.getTransform();
  const { a, d, e, f } = base;
  context.lineJoin = "round";
  context.lineWidth = (hollow ? 1.3 : target === "signed" ? 0.6 : 0.8) / radius;
  for (let at = 0; at < dots.length; at += 4) {
    const [left, top] = toPixel([dots[at], dots[at + 1]], view, size);
    if (left < -9 || top < -9 || left > size.width + 9 || top > size.height + 9) continue;
    const value = dots[at + 2];
    // For a frame after the data changes, the dots may still be those of a number target.
    if (target === "class" && !(Number.isInteger(value) && value >= 0)) continue;
    const { path, fill, edge } = dotLook(value, style);
    context.setTransform(a * radius, 0, 0, d * radius, e + a * left, f + d * top);
    context.fillStyle = fill;
    context.strokeStyle = edge;
    context.fill(path);
    context.stroke(path);
  }
  context.setTransform(base);
}

/** Rings around the misclassified dots. */
export function drawRings(context: CanvasRenderingContext2D, dots: Float32Array, style: DotStyle): void {
  const radius = 1.5 * (style.radius ?? dotRadius(dots.length / 4, style.size)) + 2;
  context.beginPath();
  for (let at = 0; at < dots.length; at += 4) {
    if (dots[at + 3] === 0) continue;
    const [left, top] = toPixel([dots[at], dots[at + 1]], style.view, style.size);
    context.moveTo(left + radius, top);
    context.arc(left, top, radius, 0, 2 * Math.PI);
  }
  stroke(context, style.palette.line, 1.2);
}
