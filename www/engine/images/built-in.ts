// The image sets that ship with the site. Their parts are fetched when first needed, and kept packed.

import { signal } from "@preact/signals";
import type { ImagesNeeded, Shape } from "../../../pkg/lean/spiral_lab.js";
import SETS from "./sets.json";

type ImageSet = (typeof SETS)[number];
type Part = ImageSet["train"][number];

export const LICENSE = "LICENSE.txt";
const MISSING = "This copy of Spiral Lab has no built-in images. Start it with --images FOLDER.";
const FAILED = "The images could not be downloaded. Check your connection and try again.";

/** Bytes of the downloads that are under way. */
export const progress = signal({ arrived: 0, total: 0 });

const downloads = new Map<string, Promise<Blob>>();
let underWay = 0;

/** An offline file holds its parts in these. */
const packed = (file: string) =>
  document.querySelector<HTMLMetaElement>(`meta[name="spiral-lab-images/${file}"]`)?.content;
const isOfflineFile = document.querySelector('meta[name="spiral-lab-experiment"]') !== null;

export const addressOf = (file: string): string => packed(file) ?? `images/${file}`;

function setNamed(name: string): ImageSet {
  const set = SETS.find((each) => each.name === name);
  if (!set) throw new Error(`This Spiral Lab has no images called “${name.slice(0, 40)}”.`);
  return set;
}

const countOf = (parts: Part[]) => parts.reduce((sum, { count }) => sum + count, 0);

/** The fewest parts that hold `count` images, and always the first. */
function partsFor(parts: Part[], count: number): Part[] {
  return parts.filter((_, index) => index === 0 || countOf(parts.slice(0, index)) < count);
}

/** As many images as can be had, in whole parts, for training on `train` and testing on `test`. */
export function available(name: string, train = Infinity, test = Infinity): ImagesNeeded {
  const set = setNamed(name);
  const count = (parts: Part[], wanted: number) =>
    countOf(partsFor(parts, wanted).filter(({ file }) => !isOfflineFile || packed(file)));
  return { name, train: count(set.train, train), test: count(set.test, test) };
}

function addProgress(arrived: number, total: number): void {
  progress.value = { arrived: progress.peek().arrived + arrived, total: progress.peek().total + total };
}

async function download({ file, bytes }: Part): Promise<Blob> {
  underWay++;
  addProgress(0, bytes);
  let isMissing = false;
  try {
    const { body, status } = await fetch(addressOf(file));
    isMissing = status === 404;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        addProgress(chunk.length, 0);
        stream.enqueue(chunk);
      },
    });
    const blob = await new Response(body?.pipeThrough(counter)).blob();
    // A missing file, or a network's sign-in page, has another size.
    if (blob.size !== bytes) throw new Error(`${file} has the wrong size.`);
    return blob;
  } catch (cause) {
    downloads.delete(file);
    throw new Error(isMissing ? MISSING : FAILED, { cause });
  } finally {
    if (--underWay === 0) progress.value = { arrived: 0, total: 0 };
  }
}

async function blobOf(part: Part): Promise<Blob> {
  if (isOfflineFile && !packed(part.file))
    throw new Error("This offline file does not hold those images. Use Spiral Lab on its website.");
  const blob = downloads.get(part.file) ?? download(part);
  downloads.set(part.file, blob);
  return blob;
}

/** A part is a gzip stream of its labels and then its pixels. */
async function unpack(parts: Part[], size: number) {
  const blobs = await Promise.all(parts.map(blobOf));
  const labels = new Uint8Array(countOf(parts));
  const pixels = new Uint8Array(size * labels.length);
  for (const [index, { count }] of parts.entries()) {
    const plain = new Response(blobs[index].stream().pipeThrough(new DecompressionStream("gzip")));
    const bytes = new Uint8Array(await plain.arrayBuffer());
    const start = countOf(parts.slice(0, index));
    labels.set(bytes.subarray(0, count), start);
    pixels.set(bytes.subarray(count), size * start);
  }
  return { labels, pixels };
}

/** At least the images that are asked for. */
export async function loadImages({ name, train, test }: ImagesNeeded) {
  const set = setNamed(name);
  if (train > countOf(set.train) || test > countOf(set.test))
    throw new Error(`The built-in set “${name}” has fewer images than this experiment needs.`);
  const [channels, rows, columns] = set.shape;
  const size = channels * rows * columns;
  const sides = await Promise.all([
    unpack(partsFor(set.train, train), size),
    unpack(partsFor(set.test, test), size),
  ]);
  return { name, shape: set.shape as Shape, classes: set.classes, train: sides[0], test: sides[1] };
}

function partsOf({ name, train, test }: ImagesNeeded): Part[] {
  const set = setNamed(name);
  return [...partsFor(set.train, train), ...partsFor(set.test, test)];
}

/** Downloads those images, if they have not been already. */
export function fetchImages(needed: ImagesNeeded): Promise<Blob[]> {
  return Promise.all(partsOf(needed).map(blobOf));
}

/** What an offline file must hold to have those images, by the names of its `meta` elements. */
export async function filesFor(needed: ImagesNeeded): Promise<[name: string, content: Blob][]> {
  const files = [...partsOf(needed).map(({ file }) => file), LICENSE];
  const blobs = [...(await fetchImages(needed)), await (await fetch(addressOf(LICENSE))).blob()];
  return files.map((file, index) => [`spiral-lab-images/${file}`, blobs[index]]);
}
