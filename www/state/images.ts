// What the views of images show. Nothing here reaches the run.

import { computed, signal } from "@preact/signals";
import type { Selection } from "../../pkg/lean/spiral_lab.js";
import { ready, setup } from "./store.ts";

/** The run's images, or `null` for other data. */
export const imageSet = computed(() => (ready.value ? setup.value.images : null));
export const hasImages = computed(() => imageSet.value !== null);

export interface ChosenImage {
  /** A byte each, in channel, row, column order. */
  pixels: Uint8Array;
  /** For an image of the data: its true class, a name that no other image has, and whether the user chose it. */
  known?: { label: number; id: string; isPicked: boolean };
}

/** The image that is looked at closely: one from the wall, a drawing or a photo. */
export const chosenImage = signal<ChosenImage | null>(null);
/** How many pixels to the right the chosen image and those on the wall are moved. */
export const imageShift = signal(0);
export const wallSelection = signal<Selection>({ page: 0 });
/** Which page of images is on the wall, unless it shows the result of a search. */
export const wallPage = computed(() => {
  const selection = wallSelection.value;
  return selection !== "mistakes" && "page" in selection ? selection.page : undefined;
});
export type Cell = Extract<Selection, { cell: unknown }>["cell"];
/** The cell of the confusion matrix whose images are on the wall, if any. */
export const confusionCell = computed(() => {
  const selection = wallSelection.value;
  return selection !== "mistakes" && "cell" in selection ? selection.cell : undefined;
});
/** Colors the chosen image by how each pixel counts toward the answer. */
export const showsEvidence = signal(false);
/** New images have come. Their view, whose code may still be on its way, is to scroll into sight. */
export const isRevealDue = signal(false);
/** A photo that was dropped on the page, until the pad takes it. */
export const droppedPhoto = signal<File | null>(null);

export interface FileAtPath {
  file: File;
  /** With the folders that it lies in, such as `pets/cats/1.jpg`. */
  path: string;
}

/** The open dialog for the user's own images: drawing them, or the preview of a folder. */
export const ownImages = signal<"drawing" | FileAtPath[] | null>(null);

/** Differs for another set of images, but not when more of a built-in set arrives. */
export const imageSetKey = computed(() => {
  const set = imageSet.value;
  return set ? JSON.stringify(set.name ?? [set, setup.value.schema.target.classes]) : "";
});
imageSetKey.subscribe(() => {
  chosenImage.value = null;
  imageShift.value = 0;
  wallSelection.value = { page: 0 };
});

/** By the names that such files have, such as `train-images-idx3-ubyte.gz`. */
export const isIdx = ({ name }: File): boolean => /(ubyte|[.-]idx\d?)(\.gz)?$/i.test(name);
export const isPicture = ({ type }: File): boolean => type.startsWith("image/");
