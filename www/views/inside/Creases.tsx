import type { Size } from "../../draw/canvas.ts";
import { showsCreases } from "../../state/inside.ts";
import { lazy } from "../lazy.tsx";

const Overlay = lazy(async () => (await import("./CreaseViews.tsx")).CreaseOverlay);

/** The creases on the big picture. Their code is fetched only when they are asked for. */
export function Creases({ size }: { size: Size }) {
  return showsCreases.value ? <Overlay size={size} /> : null;
}
