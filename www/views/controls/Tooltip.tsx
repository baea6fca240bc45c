// One tooltip for the whole page. It explains whichever control is hovered, focused or tapped.

import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { listeners } from "../listeners.ts";
import { showBeside } from "./popover.ts";

const HOVER_DELAY_MS = 500;
const FOCUS_DELAY_MS = 300;
const TAP_LINGER_MS = 3500;

/** Spread onto an element to give it a one-sentence explanation. */
export function tip(text: string | undefined): Record<string, string | undefined> {
  return { "data-tip": text, "aria-description": text };
}

export function Tooltip() {
  const target = useSignal<HTMLElement | null>(null);
  const ref = useRef<HTMLDivElement>(null);

  useEffect(() => {
    let timer: number | undefined;
    const show = (element: HTMLElement | null, delay = 0) => {
      clearTimeout(timer);
      timer = window.setTimeout(() => {
        target.value = element?.isConnected ? element : null;
      }, delay);
    };
    const explained = (event: Event) =>
      (event.target as Element).closest?.<HTMLElement>("[data-tip]") ?? null;
    const { on, stop } = listeners({ capture: true });

    // Only real movement counts: not a control that appears under a resting mouse, nor one just used.
    let hovered: HTMLElement | null = null;
    on("pointermove", (event) => {
      const element = explained(event);
      if (event.pointerType === "touch" || element === hovered) return;
      hovered = element;
      target.value = null;
      show(event.buttons ? null : element, HOVER_DELAY_MS);
    });
    on("pointerout", (event) => event.relatedTarget || event.pointerType === "touch" || show(null));
    // Safari on iOS reports the click of a tap as that of a mouse, so the press before it decides.
    let isTouch = false;
    on("pointerdown", (event) => {
      isTouch = event.pointerType === "touch";
      show(null);
    });
    on("click", (event) => {
      // A tap on a label asks what it means. A tap on the control itself just uses it.
      if (!isTouch || (event.target as Element).closest("button, input, select")) return;
      target.value = explained(event);
      show(null, TAP_LINGER_MS);
    });
    on("focusin", (event) => {
      if ((event.target as Element).matches(":focus-visible")) show(explained(event), FOCUS_DELAY_MS);
    });
    on("focusout", () => show(null));
    on("scroll", () => target.value && show(null));
    on("keydown", (event) => event.key !== "Tab" && event.key !== "Shift" && show(null));
    return stop;
  }, []);

  useLayoutEffect(() => {
    if (ref.current && target.value) showBeside(ref.current, target.value);
  });

  // Screen readers get the same words from `aria-description`.
  return (
    target.value && (
      <div ref={ref} class="tooltip" popover="manual" aria-hidden="true">
        {target.value.dataset.tip}
      </div>
    )
  );
}
