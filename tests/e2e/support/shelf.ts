// The browser's storage, read and written from outside the lab.

import type { Page } from "@playwright/test";

/** Every record as its key and its value. Bytes are `{ base64 }`. */
export function storedRecords(page: Page) {
  return page.evaluate(async () => {
    if ((await indexedDB.databases()).length === 0) return [];
    const answer = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await answer(indexedDB.open("spiral-lab"));
    const store = database.transaction("experiments").objectStore("experiments");
    const [keys, values] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
    database.close();
    const text = JSON.stringify(values, (_, value) =>
      value instanceof Uint8Array ? { base64: value.toBase64() } : value,
    );
    return JSON.parse(text).map((value, index) => [keys[index], value]);
  });
}

/** Makes `json`, as `storedRecords` gave it, what the page finds when it is opened. */
export async function storeRecords(page: Page, json: string) {
  await page.route("**/empty", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("./empty");
  await page.evaluate(async (json) => {
    const records = JSON.parse(json, (_, value) =>
      value?.base64 ? Uint8Array.fromBase64(value.base64) : value,
    );
    const opening = indexedDB.open("spiral-lab");
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("experiments");
      store.createIndex("at", "at");
      for (const [key, value] of records) store.put(value, key);
    };
    await new Promise((done) => (opening.onsuccess = done));
    sessionStorage.setItem(`spiral-lab ${new URL(".", location.href).pathname}`, records[0][0][0]);
  }, json);
}
