// An image of the data as a canvas takes it.

import type { Shape } from "../../pkg/lean/spiral_lab.js";

/** Gray is white of that opacity, so that the background behind it shows. */
export function imageDataOf(pixels: Uint8Array, [channels, rows, columns]: Shape): ImageData {
  const image = new ImageData(columns, rows);
  const area = rows * columns;
  image.data.fill(255);
  for (let at = 0; at < area; at++) {
    if (channels === 1) image.data[4 * at + 3] = pixels[at];
    else for (let color = 0; color < 3; color++) image.data[4 * at + color] = pixels[color * area + at];
  }
  return image;
}
