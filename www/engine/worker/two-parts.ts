// The training worker's engine arrives in two parts: what the first screen runs, and later the rest.
// scripts/lib/two-parts.mjs cuts it, by the methods that later-methods.json lists.

import init, { forget_instance, type InitOutput, initSync } from "../../../pkg/lean/spiral_lab.js";
import type { Method } from "../protocol.ts";
import LATER_METHODS from "./later-methods.json" with { type: "json" };

const PAGE_BYTES = 65536;
const RETRY_MS = 500;

/** Until the rest has come. */
let first: { bytes: Uint8Array<ArrayBuffer>; instance: InitOutput } | undefined;
let loading: Promise<WebAssembly.Module | undefined> | undefined;

async function download(address: URL): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered with status ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

export async function loadFirstPart(): Promise<void> {
  const bytes = await download(new URL("../../../pkg/lean/first.wasm", import.meta.url));
  first = { bytes, instance: await init({ module_or_path: bytes }) };
}

export const isMissing = (method: Method): boolean => first !== undefined && LATER_METHODS.includes(method);

/** Gives the whole engine, compiled, for other workers to start from. */
export function loadRest(): Promise<WebAssembly.Module | undefined> {
  loading ??= complete().catch((cause) => {
    setTimeout(() => {
      loading = undefined;
    }, RETRY_MS);
    throw new Error("This needs a connection. Try again once it is back.", { cause });
  });
  return loading;
}

async function complete(): Promise<WebAssembly.Module | undefined> {
  if (!first) return undefined;
  const rest = await download(new URL("../../../pkg/lean/rest.bin", import.meta.url));
  const [whole, numbers] = [first.bytes.slice(), new DataView(rest.buffer)];
  for (let at = 0; at < rest.length; ) {
    const [place, length] = [at, at + 4].map((offset) => numbers.getUint32(offset, true));
    whole.set(rest.subarray(at + 8, at + 8 + length), place);
    at += 8 + length;
  }
  const module = await WebAssembly.compile(whole);
  forget_instance();
  copyState(first.instance, initSync({ module }));
  first = undefined;
  return module;
}

/** Both are the same program, so the run, its timeline and Undo carry over as the bytes that they are. */
function copyState(from: InitOutput, to: InitOutput): void {
  to.memory.grow((from.memory.buffer.byteLength - to.memory.buffer.byteLength) / PAGE_BYTES);
  new Uint8Array(to.memory.buffer).set(new Uint8Array(from.memory.buffer));
  // The JavaScript objects that Rust holds.
  const [objects, copies] = [from.__wbindgen_externrefs, to.__wbindgen_externrefs];
  copies.grow(objects.length - copies.length);
  for (let index = 0; index < objects.length; index++) copies.set(index, objects.get(index));
}
