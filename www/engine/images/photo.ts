// The browser decodes a picture and shrinks it. Rust frames it.

import type { Framing } from "../../../pkg/full/spiral_lab.js";
import { callFull } from "../full.ts";

const MAX_PICTURE_BYTES = 30e6;
const SHRUNK_SIDE = 256;

/** A picture that cannot be used. Others still can. */
export class BadPicture extends Error {}

async function decode(file: File, name: string): Promise<ImageData> {
  if (file.size > MAX_PICTURE_BYTES)
    throw new BadPicture(`“${name}” is over the limit of ${MAX_PICTURE_BYTES / 1e6} MB for a picture.`);
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new BadPicture(`“${name}” is not a picture that this browser can read. PNG and JPEG work.`);
  });
  const scale = Math.min(1, SHRUNK_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(scale * side));
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser cannot draw pictures.");
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}

export async function framePhoto(file: File, framing: Framing, name = file.name): Promise<Uint8Array> {
  const { data, width } = await decode(file, name);
  return callFull("frame_photo", framing, new Uint8Array(data.buffer), width);
}
