// Saved files and links name a built-in set of images. A worker asks for the set when it needs it.

import { transfer } from "comlink";
import type { ImagesNeeded, provide_images } from "../../../pkg/lean/spiral_lab.js";

import { loadImages } from "./built-in.ts";

export type NamedImages = Parameters<typeof provide_images>[0];

/** Does `work`. If a worker lacks images for that, downloads them, calls `provide`, and starts again. */
export async function withImages<T>(
  provide: (images: NamedImages) => Promise<unknown>,
  work: () => Promise<T>,
): Promise<T> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      const { needed } = error as { needed?: ImagesNeeded };
      if (!needed) throw error;
      const images = await loadImages(needed);
      await provide(transfer(images, [images.train.pixels.buffer, images.test.pixels.buffer]));
    }
  }
}
