// Canvases that are sharp at any device pixel ratio.

import { type ReadonlySignal, signal, useSignal, useSignalEffect } from "@preact/signals";
import { useLiveSignal } from "@preact/signals/utils";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { pixelRatio } from "../state/display.ts";

export interface Size {
  width: number;
  height: number;
}

/** The size of an element's content, in CSS pixels. It starts at 0 × 0. */
export function useSize(ref: RefObject<Element | null>): ReadonlySignal<Size> {
  const size = useSignal<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const width = Math.floor(contentRect.width);
      const height = Math.floor(contentRect.height);
      if (width !== size.peek().width || height !== size.peek().height) size.value = { width, height };
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return size;
}

function resize(canvas: HTMLCanvasElement, width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

/** Unlike the page's text, a canvas's text has to be drawn again when the font arrives. */
const fontsLoaded = signal(0);
document.fonts.addEventListener("loadingdone", () => fontsLoaded.value++);

/** A cleared context that is drawn on in CSS pixels. */
export function blankContext(canvas: HTMLCanvasElement | null, size: Size): CanvasRenderingContext2D | null {
  const context = canvas?.getContext("2d");
  if (!canvas || !context) return null;
  void fontsLoaded.value;
  const ratio = pixelRatio.value;
  resize(canvas, Math.round(size.width * ratio), Math.round(size.height * ratio));
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.clearRect(0, 0, size.width, size.height);
  return context;
}

/** The ref for a canvas that `draw` fills anew whenever `size`, or a signal that it reads, changes. */
export function useDrawing(size: Size, draw: (context: CanvasRenderingContext2D) => void) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const width = useLiveSignal(size.width);
  const height = useLiveSignal(size.height);
  useSignalEffect(() => {
    const context = blankContext(canvas.current, { width: width.value, height: height.value });
    if (context) draw(context);
  });
  return canvas;
}

/** Makes `image` the whole content of a canvas. CSS decides how large it looks. */
export function showImage(canvas: HTMLCanvasElement | null, image: ImageData): void {
  if (!canvas) return;
  resize(canvas, image.width, image.height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** Draws a line along the current path. */
export function stroke(context: CanvasRenderingContext2D, color: string, width: number): void {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

/** The value of a color variable of the style sheet, such as `--ink`. */
export function cssColor(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}

/** A style of lengths in CSS pixels. */
export function inPixels(lengths: object): Record<string, string> {
  return Object.fromEntries(Object.entries(lengths).map(([name, length]) => [name, `${length}px`]));
}
