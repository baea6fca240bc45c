// The files that tables came from. With one, the target and columns can be changed after a reload.

import { database } from "./database.ts";

export async function readTableFile(id: string): Promise<Blob | undefined> {
  return (await (await database()).get("tableFiles", id))?.file;
}

/** A file never changes, so it is written only once. */
export async function writeTableFile(id: string, file: Blob): Promise<void> {
  const opened = await database();
  if ((await opened.count("tableFiles", id)) === 0)
    await opened.put("tableFiles", { file, bytes: file.size }, id);
}

/** The size of each file, by its id. */
export async function tableFileSizes(): Promise<Map<string | undefined, number>> {
  const index = (await database()).transaction("tableFiles").store.index("bytes");
  const sizes = new Map<string | undefined, number>();
  for (let cursor = await index.openKeyCursor(); cursor; cursor = await cursor.continue())
    sizes.set(cursor.primaryKey, cursor.key);
  return sizes;
}
