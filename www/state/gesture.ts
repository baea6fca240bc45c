// Groups the many changes of one drag, or of one burst of key presses, into a single change.

const PAUSE_MS = 1500;

let current = { id: 0, control: "", at: 0 };
let isPressed = false;

function press(): void {
  isPressed = true;
  current.control = "";
}

function release(): void {
  isPressed = false;
}

addEventListener("pointerdown", press, { capture: true });
addEventListener("pointerup", release, { capture: true });
addEventListener("pointercancel", release, { capture: true });

/** The same number for as long as the user keeps working `control`. */
export function gestureOf(control: string): number {
  const at = performance.now();
  const goesOn = current.control === control && (isPressed || at - current.at < PAUSE_MS);
  current = { id: current.id + (goesOn ? 0 : 1), control, at };
  return current.id;
}
