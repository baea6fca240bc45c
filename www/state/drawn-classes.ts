// Classes of images that the user draws. They outlast a reload of the tab.

import { signal } from "@preact/signals";
import { callFull } from "../engine/full.ts";
import { recall, remember } from "../storage/session.ts";
import type { Point } from "./display.ts";
import { type ImageClass, LIKE_DIGITS } from "./own-images.ts";

const KEY = "drawn classes";
export const MAX_DRAWINGS = 500;

const emptyClass = (number: number): ImageClass => ({ name: `Class ${number}`, images: [] });

const kept = recall(KEY, [{ name: "", images: [[0]] }]);
export const drawnClasses = signal<ImageClass[]>(
  kept?.map(({ name, images }) => ({ name, images: images.map((pixels) => new Uint8Array(pixels)) })) ??
    [1, 2].map(emptyClass),
);

function update(classes: ImageClass[]): void {
  drawnClasses.value = classes;
  remember(
    KEY,
    classes.map(({ name, images }) => ({ name, images: images.map((pixels) => [...pixels]) })),
  );
}

export function addDrawnClass(): void {
  update([...drawnClasses.value, emptyClass(drawnClasses.value.length + 1)]);
}

export function changeDrawnClass(index: number, change: Partial<ImageClass>): void {
  update(drawnClasses.value.with(index, { ...drawnClasses.value[index], ...change }));
}

export async function addDrawing(index: number, strokes: Point[][]): Promise<void> {
  const pixels = await callFull("frame_drawing", LIKE_DIGITS, strokes);
  changeDrawnClass(index, { images: [...drawnClasses.value[index].images, pixels] });
}
