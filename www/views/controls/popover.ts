/** Shows a popover under `anchor`, or above it if there is no room, and inside the window. */
export function showBeside(popover: HTMLElement, anchor: Element): void {
  const box = anchor.getBoundingClientRect();
  popover.showPopover();
  const { offsetWidth: width, offsetHeight: height } = popover;
  const left = Math.min(box.left + box.width / 2 - width / 2, innerWidth - width - 8);
  const fitsBelow = box.bottom + height + 12 < innerHeight;
  popover.style.translate = `${Math.max(8, left)}px ${fitsBelow ? box.bottom + 6 : box.top - height - 6}px`;
}
