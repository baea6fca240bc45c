// Which arrangement of the page suits the window. The style sheets get its name as a class of `.lab`.

import { computed, signal } from "@preact/signals";
import { media } from "./display.ts";
import { hasScoresTab } from "./scoring.ts";
import { ready } from "./store.ts";
import { shows } from "./visibility.ts";

const isNarrow = media("(width < 40rem)");
const isWide = media("(width >= 60rem)");
const isShort = media("(height < 32rem)");
const isUpright = media("(height >= 56rem) and (aspect-ratio <= 9 / 8)");

export const hasTabs = computed(
  () =>
    shows("tab_network", "tab_worked_step", "tab_inside", "tab_sweep") || (ready.value && hasScoresTab.value),
);

/** The user has asked for the tab alone, in large type. */
const wantsEnlarged = signal(false);
export const isEnlarged = computed(() => wantsEnlarged.value && hasTabs.value);

export function toggleEnlarged(): void {
  wantsEnlarged.value = !isEnlarged.value;
}

export const layout = computed(() => {
  if (isEnlarged.value) return "enlarged";
  if (isNarrow.value) return "phone";
  if (isUpright.value) return "tablet";
  // Without tabs, the third column holds only the results, and can be narrow.
  if (isWide.value || !hasTabs.value) return "laptop";
  return isShort.value ? "sideways" : "split";
});
