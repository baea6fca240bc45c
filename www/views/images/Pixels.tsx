import { useLayoutEffect, useRef } from "preact/hooks";
import type { Shape } from "../../../pkg/lean/spiral_lab.js";
import { imageDataOf } from "../../draw/pixels.ts";
import "./pad.css";

interface PixelsProps {
  pixels: Uint8Array;
  shape: Shape;
  /** Stands for the pixels, where the same ones arrive again and again. */
  id?: string;
  shift?: number;
}

/** One image, as large as its style says. */
export function Pixels({ pixels, shape, id, shift = 0 }: PixelsProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [, rows, columns] = shape;
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    context?.clearRect(0, 0, columns, rows);
    context?.putImageData(imageDataOf(pixels, shape), shift, 0);
  }, [id ?? pixels, shift]);
  return <canvas ref={canvas} class="pixels" width={columns} height={rows} />;
}
