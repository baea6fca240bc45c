import { useLayoutEffect, useRef } from "preact/hooks";
import type { Shape } from "../../../pkg/lean/spiral_lab.js";
import { imageDataOf } from "../../draw/pixels.ts";
import "./pad.css";

interface PixelsProps {
  pixels: Uint8Array;
  shape: Shape;
  shift?: number;
}

const areEqual = (a: Uint8Array, b: Uint8Array) => a.length === b.length && a.every((it, at) => it === b[at]);

/** One image, as large as its style says. */
export function Pixels({ pixels, shape, shift = 0 }: PixelsProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  // During training, the wall gets a new copy of the same pixels with every answer.
  const shown = useRef(pixels);
  if (shown.current !== pixels && !areEqual(shown.current, pixels)) shown.current = pixels;
  const [, rows, columns] = shape;
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    context?.clearRect(0, 0, columns, rows);
    context?.putImageData(imageDataOf(pixels, shape), shift, 0);
  }, [shown.current, shift, rows, columns]);
  return <canvas ref={canvas} class="pixels" width={columns} height={rows} />;
}
