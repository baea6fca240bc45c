// The experiment as it was when Share was opened, and the things that can be made of it.

import { download } from "../../download.ts";
import { call } from "../../engine/client.ts";
import { callFull } from "../../engine/full.ts";
import type { Settings, Setup } from "../../engine/protocol.ts";
import { pauseAndCopy } from "../../state/exports.ts";
import { offlineFile } from "../../state/offline.ts";
import type { Page } from "../../state/page.ts";

export interface Moment {
  settings: Settings;
  isTable: boolean;
  /** Present when the weights can go into a link. */
  saved?: Uint8Array;
  parameters: number;
  limits: { weights: number; instructions: number };
}

export async function captureMoment(): Promise<Moment> {
  const limits = await callFull("link_limits");
  const { settings, parameters } = (await call("setup")) as Setup;
  const isTable = settings.data.kind === "table";
  const saved = isTable || parameters > limits.weights ? undefined : await call("save");
  return { settings, isTable, saved, parameters, limits };
}

export async function makeLink({ settings, saved }: Moment, page: Page, withWeights: boolean) {
  const { fragment, holds } = await callFull("write_link", settings, page, withWeights ? saved : undefined);
  return { address: location.href.split(/[?#]/)[0] + fragment, holds };
}

export function embedCode(address: string): string {
  const frame = Object.assign(document.createElement("iframe"), {
    src: address,
    title: "Spiral Lab",
    width: "100%",
    height: "720",
    allow: "clipboard-write",
  });
  frame.style.border = "0";
  return frame.outerHTML;
}

export async function downloadOfflineFile(page: Page, withWeights: boolean): Promise<void> {
  const { saved, stem } = await pauseAndCopy();
  const file = await offlineFile(withWeights ? saved : await callFull("restart_saved", saved), page);
  download(`${withWeights ? stem : "spiral-lab"}.html`, file, "text/html");
}

/** Whether the page's address means nothing on another computer. */
export const isLocal =
  location.protocol === "file:" || /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname);
