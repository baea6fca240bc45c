// Where the table on show came from, and the ways to get its file again.

import { computed, signal } from "@preact/signals";
import type { Origin } from "../../pkg/full/spiral_lab.js";
import type { Schema } from "../../pkg/lean/spiral_lab.js";
import { call } from "../engine/client.ts";
import { callFull } from "../engine/full.ts";
import { readTableFile } from "../storage/table-files.ts";
import { fetchCode } from "./fetch-code.ts";
import { setup } from "./store.ts";

/** A table's file or text, with any corrections that the user made the last time. */
export interface Offer extends Partial<Origin> {
  source: Blob | string;
  name: string;
  /** `same`: it is the table on show, whose settings stay. `other`: it is not rows to predict either. */
  relation?: "same" | "other";
  /** Its file is gone, so it has only the columns that were in use. */
  isPartial?: boolean;
}

/** The table whose preview is open. */
export const offered = signal<Offer | null>(null);
/** The table last trained on, to come back to. */
export const lastTable = signal<Offer | null>(null);
/** The table whose rows are being predicted. */
export const newRows = signal<Offer | null>(null);

/** The files that were trained on since the page was loaded, by the id that they are stored under. */
export const tableFiles = new Map<string, Blob>();

export const offerOf = (source: File | string): Offer => ({
  source,
  name: typeof source === "string" ? "Pasted table" : source.name,
});

export function originOf(schema: Schema): Origin | undefined {
  try {
    return JSON.parse(schema.origin ?? "") ?? undefined;
  } catch {
    // Generated points have none, and a saved file may hold any text.
    return undefined;
  }
}

export const tableOrigin = computed(() => originOf(setup.value.schema));

/** Fetches a built-in table. */
export async function builtInTable(key: string): Promise<Offer & { source: string }> {
  const { BUILT_IN_TABLES } = await fetchCode(() => import("../tables/index.ts"));
  if (!Object.hasOwn(BUILT_IN_TABLES, key))
    throw new Error("This copy of Spiral Lab does not have that built-in table. It may be in a newer one.");
  const { name, load } = BUILT_IN_TABLES[key];
  return { source: (await fetchCode(load)).default, name, built_in: key, relation: "other" };
}

async function fileOf({ built_in, stored }: Origin): Promise<Blob | string | undefined> {
  if (built_in) return (await builtInTable(built_in)).source;
  return stored ? (tableFiles.get(stored) ?? readTableFile(stored)) : undefined;
}

/** Opens the preview of the table on show, to choose another target or other columns. */
export async function changeColumns(): Promise<void> {
  const [{ name }, origin] = [setup.value.schema, tableOrigin.value];
  const source = origin && (await fileOf(origin).catch(() => undefined));
  if (source) {
    offered.value = { ...origin, source, name, relation: "same" };
    return;
  }
  const { text, options, plan } = await callFull("table_of_saved", await call("save"));
  offered.value = { source: text, options, plan, name, relation: "same", isPartial: true };
}
