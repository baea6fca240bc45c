import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { newWeights, redo, reset, step, togglePlay, undo } from "../state/actions.ts";
import { type Part, shows } from "../state/visibility.ts";
import { Button } from "./controls/Button.tsx";
import { Dialog } from "./controls/Dialog.tsx";
import "./shortcuts.css";

const KEYS: { key: string; name: string; does: string; part: Part; run: () => unknown }[] = [
  { key: " ", name: "Space", does: "Play or pause", part: "play", run: togglePlay },
  { key: "s", name: "S", does: "Make one update", part: "step", run: () => step("update") },
  { key: "e", name: "E", does: "Finish one epoch", part: "step", run: () => step("epoch") },
  { key: "r", name: "R", does: "Reset", part: "reset", run: reset },
  { key: "n", name: "N", does: "New weights", part: "new_weights", run: newWeights },
];

const OTHERS = [
  ["Ctrl Z", "Undo (⌘ on a Mac)"],
  ["Ctrl Shift Z", "Redo"],
  ["← ↑ → ↓", "On the picture: move the probe, or pan with Shift"],
  ["+ − 0", "On the picture: zoom in, zoom out, fit the data"],
  ["?", "Show this list"],
];

const TYPING = "input[type=text], input:not([type]), textarea, select, dialog *";
/** Space already means something on these. */
const PRESSABLE = "button, summary, a, input:not([type=range]), [role=button]";

export function Shortcuts() {
  const isOpen = useSignal(false);
  const setOpen = (open: boolean) => {
    isOpen.value = open;
  };

  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const [target, key] = [event.target as Element, event.key.toLowerCase()];
      if (event.defaultPrevented || event.altKey || target.matches(TYPING)) return;
      let run: (() => unknown) | undefined;
      if (event.ctrlKey || event.metaKey) {
        if (key === "z" || key === "y") run = event.shiftKey || key === "y" ? redo : undo;
      } else if (key === "?") run = () => setOpen(true);
      else if (key !== " " || !target.matches(PRESSABLE)) {
        run = KEYS.find((shortcut) => shortcut.key === key && shows(shortcut.part))?.run;
      }
      if (!run) return;
      event.preventDefault();
      run();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  const rows = [...KEYS.filter(({ part }) => shows(part)).map(({ name, does }) => [name, does]), ...OTHERS];
  return (
    <span class="needs-keyboard">
      <Button
        look="quiet"
        icon="keyboard"
        label="Keyboard shortcuts"
        about="List the keyboard shortcuts."
        onClick={() => setOpen(true)}
      />
      {isOpen.value && (
        <Dialog title="Keyboard shortcuts" onClose={() => setOpen(false)}>
          <dl class="shortcuts">
            {rows.map(([name, does]) => (
              <div key={name}>
                <dt>
                  {name.split(" ").map((part) => (
                    <kbd key={part}>{part}</kbd>
                  ))}
                </dt>
                <dd>{does}</dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </span>
  );
}
