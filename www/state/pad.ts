// Makes a drawing or a photo the chosen image, framed as the run's own images are.

import type { Framing, Shape } from "../../pkg/full/spiral_lab.js";
import { call } from "../engine/client.ts";
import { callFull } from "../engine/full.ts";
import { framePhoto } from "../engine/images/photo.ts";
import { type Point, revealPicture } from "./display.ts";
import { chosenImage } from "./images.ts";
import { complain } from "./notices.ts";

/** Enough images to tell how a set is framed. */
const SAMPLE = 200;

export function padInput(shape: Shape) {
  let framing: Promise<Framing> | undefined;
  const measure = () => {
    framing ??= call("wall", { selection: { page: 0 }, count: SAMPLE, shift: 0 }).then(({ pixels }) =>
      callFull("framing_of", shape, pixels),
    );
    framing.catch(() => {
      framing = undefined;
    });
    return framing;
  };
  // This fetches the full engine, which should be there by the first stroke.
  void measure();

  let latest: unknown;
  async function choose(make: (framing: Framing) => Promise<Uint8Array>): Promise<void> {
    latest = make;
    try {
      const measured = await measure();
      if (latest !== make) return;
      const pixels = await make(measured);
      if (latest === make) chosenImage.value = { pixels };
    } catch (error) {
      complain(error);
    }
  }
  const stop = () => {
    latest = undefined;
  };

  return {
    stop,
    draw(strokes: Point[][]): void {
      if (strokes.length > 0) return void choose((framing) => callFull("frame_drawing", framing, strokes));
      stop();
      if (!chosenImage.peek()?.known) chosenImage.value = null;
    },
    photo(file: File): void {
      void choose((framing) => framePhoto(file, framing));
      revealPicture();
    },
  };
}
