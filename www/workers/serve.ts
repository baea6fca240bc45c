// The worker's half of `spawn`.

import { expose, transfer, transferHandlers } from "comlink";

// Comlink sends only an error's name, message and stack. One that asks for images must keep its request.
const thrown = transferHandlers.get("throw");
if (thrown) {
  const { serialize } = thrown;
  thrown.serialize = ({ value }: { value?: { needed?: unknown } }) =>
    serialize({ value: value?.needed ? { needed: value.needed } : value });
}

/** Offers `api` to whoever spawned this worker. */
export function serve<Api extends object>(api: Api): void {
  // The browser frees the lock when the worker ends, however it ends. Plain http has no locks.
  const heldLock = () =>
    new Promise<string | undefined>((resolve) => {
      if (!navigator.locks) return resolve(undefined);
      const name = `spiral-lab worker ${Math.random()}`;
      const hold = () => new Promise(() => resolve(name));
      navigator.locks.request(name, hold).catch(() => resolve(undefined));
    });
  expose({ ...api, heldLock });
}

/** The buffers of the images and typed arrays in `value`, to transfer instead of copying. */
export function buffersIn(value: unknown, depth = 6): ArrayBuffer[] {
  if (value instanceof ImageData) return [value.data.buffer as ArrayBuffer];
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  if (depth === 0 || !(value instanceof Object)) return [];
  // Long lists are plain numbers and records; searching them would cost more than it could save.
  if (Array.isArray(value) && value.length > 40) return [];
  return Object.values(value).flatMap((part) => buffersIn(part, depth - 1));
}

/** Marks an answer so that its buffers are transferred. */
export const moved = <T>(value: T): T =>
  value instanceof Object ? transfer(value, buffersIn(value)) : value;

/** The bytes that those buffers take. */
export const sizeOf = (value: unknown): number =>
  buffersIn(value).reduce((sum, buffer) => sum + buffer.byteLength, 0);
