// A part of the page as a PNG file.

import { domToBlob } from "modern-screenshot";
import { cssColor } from "../../draw/canvas.ts";
import { pixelRatio } from "../../state/display.ts";

/** The picture's longer side, in pixels: enough for a slide or a printed page. */
const SIDE = 2000;

/** A canvas that takes longer than this is saved at the screen's resolution. */
const REDRAW_MS = 250;

/** How much taller `view` must be for nothing in it to scroll. */
function hiddenHeight(view: HTMLElement): number {
  const scrolling = [view, ...view.querySelectorAll("div, section")].filter(
    (box) => getComputedStyle(box).overflowY === "auto",
  );
  return Math.max(0, ...scrolling.map((box) => box.scrollHeight - box.clientHeight));
}

function adjustCopy(copy: Node): void {
  if (!(copy instanceof HTMLElement)) return;
  // A copy that is a pixel too large for its box would get scroll bars.
  if (copy.style.overflowY === "auto") copy.style.overflow = "visible";
  // A table's measured height includes its caption, but the height that it is given does not.
  if (copy instanceof HTMLTableElement) Object.assign(copy.style, { height: "", blockSize: "" });
}

export async function viewPicture(selector: string): Promise<Blob> {
  const view = document.querySelector<HTMLElement>(selector);
  if (!view?.offsetHeight) throw new Error("This view is not on the screen, so there is no picture to save.");
  const height = view.offsetHeight + hiddenHeight(view);
  const scale = Math.max(1, SIDE / Math.max(view.offsetWidth, height));
  // The picture copies the screen. So for a moment the view grows to show all that it holds, and its
  // canvases are drawn as finely as the picture needs.
  view.style.minHeight = `${height}px`;
  pixelRatio.value = scale;
  try {
    await new Promise((done) => setTimeout(done, REDRAW_MS));
    // The copy is made from attributes, and a menu keeps its choice in a property.
    for (const option of view.querySelectorAll("option")) option.defaultSelected = option.selected;
    return await domToBlob(view, {
      scale,
      backgroundColor: cssColor("--surface"),
      onCloneEachNode: adjustCopy,
    });
  } finally {
    view.style.minHeight = "";
    pixelRatio.value = devicePixelRatio;
  }
}
