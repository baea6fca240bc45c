import { Dialog } from "./controls/Dialog.tsx";
import "./shortcuts.css";

const OTHERS = [
  ["Ctrl Z", "Undo (⌘ on a Mac)"],
  ["Ctrl Shift Z", "Redo"],
  ["← ↑ → ↓", "On the picture: move the probe, or pan with Shift"],
  ["+ − 0", "On the picture: zoom in, zoom out, fit the data"],
  ["F", "Enlarge the tab, or go back"],
  ["?", "Show this list"],
];

/** `keys` are the names and effects of the run's shortcuts. */
export function ShortcutList({ keys, onClose }: { keys: string[][]; onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl class="shortcuts">
        {[...keys, ...OTHERS].map(([name, does]) => (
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
  );
}
