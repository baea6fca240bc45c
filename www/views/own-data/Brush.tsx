import type { Size } from "../../draw/canvas.ts";
import { tool } from "../../state/own-data.ts";
import { setup } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { lazy } from "../lazy.tsx";

const DrawingCanvas = lazy(async () => (await import("./DrawingCanvas.tsx")).DrawingCanvas);

/** Lies over the picture while a drawing tool is in hand. */
export function Brush({ size }: { size: Size }) {
  const isDrawing = setup.value.settings.data.kind === "drawn" && tool.value !== "look" && shows("own_data");
  return isDrawing ? <DrawingCanvas size={size} /> : null;
}
