import { checkDownloads } from "./state/sandbox.ts";

/** Long enough for the browser to have started saving. */
const KEEP_MS = 60_000;

/** Hands the user a file. */
export function download(name: string, data: Blob | Uint8Array | string, type: string): void {
  checkDownloads();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data as BlobPart], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}
