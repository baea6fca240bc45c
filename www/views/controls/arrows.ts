const ARROWS: Record<string, [across: number, down: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A key handler that gives each arrow key to `move`, and keeps it from scrolling the page. */
export function onArrow(move: (across: number, down: number, event: KeyboardEvent) => void) {
  return (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    move(...arrow, event);
  };
}
