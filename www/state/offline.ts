// The whole lab as one HTML file. The build makes it empty; the page puts an experiment in.

import type { Page } from "./page.ts";

const SLOT = 'meta[name="spiral-lab-experiment"]';
/** Present when this page is itself such a file. */
const ownSlot = document.querySelector<HTMLMetaElement>(SLOT);

export const hasPackedExperiment = Boolean(ownSlot?.content);

async function unpack(slot: HTMLMetaElement | null): Promise<{ saved: Uint8Array; page: Page }> {
  // Anything else would make the page fetch an address that a file chose.
  if (!slot?.content.startsWith("data:")) throw new Error("This file holds no Spiral Lab exercise.");
  const saved = await (await fetch(slot.content)).arrayBuffer();
  return { saved: new Uint8Array(saved), page: JSON.parse(slot.dataset.page ?? "") };
}

export const packedExperiment = () => unpack(ownSlot);

/** The experiment in another offline file. Parsing runs none of its scripts. */
export async function unpackOfflineFile(html: string) {
  const slot = new DOMParser().parseFromString(html, "text/html").querySelector<HTMLMetaElement>(SLOT);
  return { ...(await unpack(slot)), stamp: slot?.dataset.made };
}

/** Each of `images` becomes a `meta` element of that name. */
export async function offlineFile(
  saved: Uint8Array,
  page: Page,
  images: [name: string, content: Blob][],
): Promise<string> {
  const html = ownSlot ? (document.documentElement.cloneNode(true) as HTMLElement) : await fetchEmptyFile();
  const slot = html.querySelector<HTMLMetaElement>(SLOT);
  if (!slot) throw new Error("The offline file could not be fetched. Check your connection and try again.");
  html.querySelector("#app")?.replaceChildren();
  slot.content = await dataUrlOf(new Blob([saved as BlobPart]));
  slot.dataset.page = JSON.stringify(page);
  slot.dataset.made = String(Date.now());
  for (const earlier of html.querySelectorAll('meta[name^="spiral-lab-images/"]')) earlier.remove();
  for (const [name, blob] of images)
    slot.after(Object.assign(document.createElement("meta"), { name, content: await dataUrlOf(blob) }));
  return `<!doctype html>\n${html.outerHTML}`;
}

async function fetchEmptyFile(): Promise<HTMLElement> {
  const text = await fetch("offline.html").then(
    (response) => response.text(),
    () => "",
  );
  return new DOMParser().parseFromString(text, "text/html").documentElement;
}

function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
