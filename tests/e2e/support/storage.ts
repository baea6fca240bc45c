// The browser's storage, read and written from outside the lab.

import type { Page } from "@playwright/test";

/** Every record of a store as its key and its value. Bytes are `{ base64 }`. */
export function storedRecords(page: Pick<Page, "evaluate">, name: "experiments" | "summaries" | "tabs") {
  return page.evaluate(async (name) => {
    if (!(await indexedDB.databases()).some((each) => each.name === "spiral-lab-2")) return [];
    const answer = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await answer(indexedDB.open("spiral-lab-2"));
    const store = database.transaction(name).objectStore(name);
    const [keys, values] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
    database.close();
    const text = JSON.stringify(values, (_, value) =>
      value instanceof Uint8Array ? { base64: value.toBase64() } : value,
    );
    return JSON.parse(text).map((value, index) => [keys[index], value]);
  }, name);
}

/** Changes the summary of every stored experiment. */
export function editSummaries(page: Page, changes: object) {
  return page.evaluate(async (changes) => {
    const answer = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await answer(indexedDB.open("spiral-lab-2"));
    const store = database.transaction("summaries", "readwrite").objectStore("summaries");
    for (const summary of await answer(store.getAll())) await answer(store.put({ ...summary, ...changes }));
    database.close();
  }, changes);
}

/** Makes `json`, a list of keys and values of version 1, what the page finds when it is opened. */
export async function storeVersion1(page: Page, json: string) {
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
      for (const [key, value] of records) store.put({ ...value, at: Date.now() }, key);
    };
    await new Promise((done) => (opening.onsuccess = done));
    sessionStorage.setItem(`spiral-lab ${new URL(".", location.href).pathname}`, records[0][0][0]);
  }, json);
}
