import type { Page } from "@playwright/test";

/** The small copy of the picture stays only for a moment. The result gives the most shades seen in it so far. */
export async function watchFloatingPicture(page: Page) {
  const seen = await page.evaluateHandle(() => {
    const seen = { shades: 0 };
    requestAnimationFrame(function look() {
      const copy = document.querySelector<HTMLCanvasElement>(".floating-picture");
      const pixels = copy?.checkVisibility() ? copy.getContext("2d").getImageData(0, 0, 99, 99).data : [];
      seen.shades = Math.max(seen.shades, new Set(pixels).size);
      requestAnimationFrame(look);
    });
    return seen;
  });
  return () => seen.evaluate(({ shades }) => shades);
}
