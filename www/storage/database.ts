// IndexedDB with promises, for the page and for the worker that stores large experiments.

const STORE = "experiments";
let database: Promise<IDBDatabase> | undefined;

export function answerOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export type Path = (string | number)[];

/** `path` and every key that starts with it. Arrays sort after numbers and text. */
export const under = (path: Path): IDBKeyRange => IDBKeyRange.bound(path, [...path, []]);

/** Each record under `path`, with the rest of its key. */
export async function entriesUnder<T>(store: IDBObjectStore, path: Path): Promise<[Path, T][]> {
  const [keys, values] = await Promise.all([
    answerOf(store.getAllKeys(under(path))),
    answerOf(store.getAll(under(path))),
  ]);
  return keys.map((key, index) => [(key as Path).slice(path.length), values[index]]);
}

export async function transact<T>(
  mode: IDBTransactionMode,
  work: (store: IDBObjectStore) => T,
): Promise<Awaited<T>> {
  try {
    database ??= connect();
    const transaction = (await database).transaction(STORE, mode);
    // A full disk shows only when the transaction commits.
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return (await Promise.all([work(transaction.objectStore(STORE)), committed]))[0];
  } catch (error) {
    // Clearing the site's data closes the connection for good.
    database = undefined;
    throw error;
  }
}

function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open("spiral-lab");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE).createIndex("at", "at");
  return answerOf(request);
}

/** Writes all of a tab's given slots, or none. */
export function putSlots(id: string, slots: Record<string, object | undefined>): Promise<void> {
  return transact("readwrite", (store) => {
    for (const [slot, value] of Object.entries(slots))
      if (value) store.put({ ...value, at: Date.now() }, [id, slot]);
  });
}
