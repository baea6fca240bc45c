// Popovers in browsers that have none, such as Safari 16.

import { signal } from "@preact/signals";
import { type ComponentChildren, createPortal } from "preact";

const hasPopovers = "showPopover" in HTMLElement.prototype;

/** The modal dialog that is open, if any. */
export const openDialog = signal<HTMLDialogElement | null>(null);

/** Must finish before the first render. */
export async function loadPopoverPolyfill(): Promise<void> {
  if (!hasPopovers) (await import("@oddbird/popover-polyfill/fn")).apply();
}

/**
 * Goes around a popover. The polyfill cannot lift one above the page, so it is moved out of the elements
 * that would shift it, and into the dialog that would cover it.
 */
export function Floating({ children }: { children: ComponentChildren }) {
  if (hasPopovers) return children;
  const parent = openDialog.value ?? document.body;
  return createPortal(<div key={parent}>{children}</div>, parent);
}
