// The experiment as it was when Share was opened, and the things that can be made of it.

import type { ImagesNeeded, Origin } from "../../../pkg/full/spiral_lab.js";
import { download } from "../../download.ts";
import { call } from "../../engine/client.ts";
import { callFull } from "../../engine/full.ts";
import { available, filesFor } from "../../engine/images/built-in.ts";
import type { Settings, Setup } from "../../engine/protocol.ts";
import { fileStem } from "../../state/exercise-files.ts";
import { pauseAndCopy } from "../../state/exports.ts";
import { TEACHER_EXTENSION } from "../../state/files.ts";
import { offlineFile } from "../../state/offline.ts";
import type { Page } from "../../state/page.ts";
import { originOf } from "../../state/tables.ts";

export interface Moment {
  settings: Settings;
  saved: Uint8Array;
  table?: Origin;
  /** The built-in images in use. */
  images?: ImagesNeeded;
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
  const { settings, parameters, schema, images, train_points, validation_points } = (await call(
    "setup",
  )) as Setup;
  return {
    ...copy,
    settings,
    table: originOf(schema),
    images: images?.name
      ? { name: images.name, train: train_points + validation_points, test: images.test }
      : undefined,
    parameters,
    limits,
    dataFingerprint: await call("data_fingerprint"),
  };
}

export async function makeLink({ moment: { settings, saved, table, images }, page, withWeights }: Shared) {
  // The weights for a user's own data stay out anyway, and its file can be large.
  const isOwn = ["table", "images"].includes(settings.data.kind) && !table?.built_in && !images;
  const trained = withWeights && !isOwn ? saved : undefined;
  // A new run starts on a set's first part. An exercise is marked on the very images that it was set on.
  const start = images && !page.exercise ? available(images.name, 1, 1) : images;
  const link = await callFull("write_link", settings, page, trained, table, start);
  return { ...link, address: location.href.split(/[?#]/)[0] + link.fragment };
}

/** The saved file that students start from. */
export async function startOf({ moment, withWeights }: Shared): Promise<Uint8Array> {
  return withWeights ? moment.saved : callFull("restart_saved", moment.saved);
}

const nameOf = ({ moment, page, withWeights }: Shared) =>
  page.exercise?.title ? fileStem(page.exercise.title) : withWeights ? moment.stem : "spiral-lab";

export async function downloadOfflineFile(shared: Shared): Promise<void> {
  const { images } = shared.moment;
  const page = await callFull("page_for_students", shared.page);
  const file = await offlineFile(await startOf(shared), page, images ? await filesFor(images) : []);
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
