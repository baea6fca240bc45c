import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { newWeights, redo, reset, step, togglePlay, undo } from "../state/actions.ts";
import { isEnlarged, toggleEnlarged } from "../state/layout.ts";
import { type Part, shows } from "../state/visibility.ts";
import { Button } from "./controls/Button.tsx";
import { lazy } from "./lazy.tsx";
import { listeners } from "./listeners.ts";

const ShortcutList = lazy(async () => (await import("./ShortcutList.tsx")).ShortcutList);

const KEYS: { key: string; name: string; does: string; part: Part; run: () => unknown }[] = [
  { key: " ", name: "Space", does: "Play or pause", part: "play", run: togglePlay },
  { key: "s", name: "S", does: "Make one update", part: "step", run: () => step("update") },
  { key: "e", name: "E", does: "Finish one epoch", part: "step", run: () => step("epoch") },
  { key: "r", name: "R", does: "Reset", part: "reset", run: reset },
  { key: "n", name: "N", does: "New weights", part: "new_weights", run: newWeights },
];

const TYPING = "input[type=text], input:not([type]), textarea, select, dialog *";
/** These have no typing of their own to undo. */
const NOT_EDITED = ":is(.number-field:not(.typing), select):not(dialog *)";
/** Space presses these, if the keyboard brought the focus there. */
const PRESSABLE = "button, summary, a, input:not([type=range]), [role=button]";

/** The control that has the focus only because it was clicked. */
let clicked: Element | null = null;

function actionFor(event: KeyboardEvent, showList: () => void): (() => unknown) | undefined {
  const target = event.target as Element;
  const key = event.key.toLowerCase();
  if (event.defaultPrevented || event.altKey) return undefined;
  const isCommand = event.ctrlKey || event.metaKey;
  if (target.matches(TYPING) && !(isCommand && target.matches(NOT_EDITED))) return undefined;
  if (isCommand) {
    if (key === "z") return event.shiftKey ? redo : undo;
    return key === "y" ? redo : undefined;
  }
  if (key === "f" || (key === "escape" && isEnlarged.value && !target.closest(".network-editor")))
    return toggleEnlarged;
  if (key === "?" && !isEnlarged.value) return showList;
  if (key === " " && target.matches(PRESSABLE) && target !== clicked) return undefined;
  return KEYS.find((shortcut) => shortcut.key === key && shows(shortcut.part))?.run;
}

export function Shortcuts() {
  const isOpen = useSignal(false);
  const setOpen = (open: boolean) => {
    isOpen.value = open;
  };

  useLayoutEffect(() => {
    const { on, stop } = listeners();
    on("keydown", (event) => {
      const run = actionFor(event, () => setOpen(true));
      if (!run) return;
      event.preventDefault();
      run();
    });
    on("click", (event) => {
      const target = event.target as Element;
      // A click made by a key has a count of 0.
      if (event.detail > 0) clicked = target.closest("label")?.control ?? target.closest(PRESSABLE);
    });
    on("focusin", (event) => {
      if (event.target !== clicked) clicked = null;
    });
    return stop;
  }, []);

  const keys = KEYS.filter(({ part }) => shows(part)).map(({ name, does }) => [name, does]);
  return (
    <span class="needs-keyboard">
      <Button
        look="quiet"
        icon="keyboard"
        label="Keyboard shortcuts"
        about="List the keyboard shortcuts."
        onClick={() => setOpen(true)}
      />
      {isOpen.value && <ShortcutList keys={keys} onClose={() => setOpen(false)} />}
    </span>
  );
}
