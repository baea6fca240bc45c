import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { newWeights, redo, reset, step, togglePlay, undo } from "../state/actions.ts";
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
/** Space already means something on these. */
const PRESSABLE = "button, summary, a, input:not([type=range]), [role=button]";

function actionFor(event: KeyboardEvent, showList: () => void): (() => unknown) | undefined {
  const target = event.target as Element;
  const key = event.key.toLowerCase();
  if (event.defaultPrevented || event.altKey || target.matches(TYPING)) return undefined;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") return event.shiftKey ? redo : undo;
    return key === "y" ? redo : undefined;
  }
  if (key === "?") return showList;
  if (key === " " && target.matches(PRESSABLE)) return undefined;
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
