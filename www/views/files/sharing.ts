// The experiment as it was when Share was opened, and the things that can be made of it.

import type { Origin } from "../../../pkg/full/spiral_lab.js";
import { download } from "../../download.ts";
import { call } from "../../engine/client.ts";
import { callFull } from "../../engine/full.ts";
import type { Settings, Setup } from "../../engine/protocol.ts";
import { pauseAndCopy } from "../../state/exports.ts";
import { TEACHER_EXTENSION } from "../../state/files.ts";
import { offlineFile } from "../../state/offline.ts";
import type { Page } from "../../state/page.ts";
import { originOf } from "../../state/tables.ts";

export interface Moment {
  settings: Settings;
  saved: Uint8Array;
  table?: Origin;
  /** For a file's name. */
  stem: string;
  parameters: number;
  dataFingerprint: number;
  limits: { weights: number; instructions: number; classroom: number };
}

/** Everything that a link or a file is made from. */
export interface Shared {
  moment: Moment;
  /** With the right answers. */
  page: Page;
  withWeights: boolean;
}

export async function captureMoment(): Promise<Moment> {
  const [copy, limits] = await Promise.all([pauseAndCopy(), callFull("link_limits")]);
  const { settings, parameters, schema } = (await call("setup")) as Setup;
  return {
    ...copy,
    settings,
    table: originOf(schema),
    parameters,
    limits,
    dataFingerprint: await call("data_fingerprint"),
  };
}

export async function makeLink({ moment: { settings, saved, table }, page, withWeights }: Shared) {
  // The weights for a user's table stay out anyway, and its file can be large.
  const trained = withWeights && (settings.data.kind !== "table" || table?.built_in) ? saved : undefined;
  const link = await callFull("write_link", settings, page, trained, table);
  return { ...link, address: location.href.split(/[?#]/)[0] + link.fragment };
}

/** The saved file that students start from. */
export async function startOf({ moment, withWeights }: Shared): Promise<Uint8Array> {
  return withWeights ? moment.saved : callFull("restart_saved", moment.saved);
}

const nameOf = ({ moment, page, withWeights }: Shared) =>
  page.exercise?.title || (withWeights ? moment.stem : "spiral-lab");

export async function downloadOfflineFile(shared: Shared): Promise<void> {
  const file = await offlineFile(await startOf(shared), await callFull("page_for_students", shared.page));
  download(`${nameOf(shared)}.html`, file, "text/html");
}

export async function downloadTeacherFile(shared: Shared): Promise<void> {
  const file = await callFull("write_teacher_file", shared.page, await startOf(shared));
  download(nameOf(shared) + TEACHER_EXTENSION, file, "application/octet-stream");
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

/** Whether the page's address means nothing on another computer. */
export const isLocal =
  location.protocol === "file:" || /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname);
