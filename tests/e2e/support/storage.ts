// The browser's storage, read and written from outside the lab.

import { readFileSync } from "node:fs";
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

/** Makes the sample of that version of storage what the page finds when it is opened. */
export async function storeSample(page: Page, version: 1 | 2) {
  await page.route("**/empty", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("./empty");
  const json = readFileSync(`tests/fixtures/storage/format-${version}.json`, "utf8");
  const records = await page.evaluateHandle((json) => {
    const revive = (key: string, value) => {
      if (key === "at") return Date.now();
      if (value?.blob) return new Blob([Uint8Array.fromBase64(value.blob)]);
      return value?.base64 ? Uint8Array.fromBase64(value.base64) : value;
    };
    return JSON.parse(json, revive);
  }, json);
  const tab = await records.evaluate(version === 1 ? writeVersion1 : writeVersion2);
  await page.evaluate(
    (id) => sessionStorage.setItem(`spiral-lab ${new URL(".", location.href).pathname}`, id),
    tab,
  );
}

/** These run in the page, and give the id of the sample's tab. */
async function writeVersion1(records) {
  const opening = indexedDB.open("spiral-lab");
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("experiments");
    store.createIndex("at", "at");
    for (const [key, value] of records) store.put({ ...value, at: Date.now() }, key);
  };
  await new Promise((done) => (opening.onsuccess = done));
  return records[0][0][0];
}

async function writeVersion2(stores) {
  const opening = indexedDB.open("spiral-lab-2", 1);
  opening.onupgradeneeded = () => {
    for (const name of Object.keys(stores)) {
      const keyPath = name === "summaries" ? "id" : null;
      const store = opening.result.createObjectStore(name, { keyPath });
      if (name === "tabs" || name === "tableFiles") store.createIndex("bytes", "bytes");
      for (const [key, value] of stores[name]) store.put(value, keyPath ? undefined : key);
    }
  };
  await new Promise((done) => (opening.onsuccess = done));
  return stores.tabs[0][0][0];
}
