/** How far an element's content runs past its width and its height. */
export const hiddenPart = (locator) =>
  locator.evaluate((box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]);
