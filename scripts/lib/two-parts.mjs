// Cuts the page's engine in two, so that a first visit downloads only what the first screen runs.
// www/engine/worker/two-parts.ts puts the parts together again.

import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, outputOf, root } from "./run.mjs";

const CODE_SECTION = 10;
const END = 0x0b;

/**
 * Writes first.wasm, in which each function that is needed only later does nothing but trap, and rest.bin,
 * which has the place, the length and the bytes of each of those functions.
 * @param {string} folder has the engine and its bindings
 * @param {{ quick: boolean }} options a quick build has everything in its first part
 */
export function cutInTwo(folder, { quick }) {
  const file = (/** @type {string} */ name) => join(root, folder, name);
  const engine = readFileSync(file("spiral_lab_bg.wasm"));
  const later = quick ? new Set() : laterFunctions(file("spiral_lab_bg.wasm"));
  const [first, rest] = [Buffer.from(engine), /** @type {Buffer[]} */ ([])];
  for (const [start, end] of functionBodies(engine).filter((_, index) => later.has(index))) {
    rest.push(Buffer.from(Uint32Array.of(start, end - start).buffer), engine.subarray(start, end));
    // Zeros mean "no variables" and then "unreachable", and compress to almost nothing.
    first.fill(0, start, end)[end - 1] = END;
  }
  writeFileSync(file("first.wasm"), first);
  writeFileSync(file("rest.bin"), Buffer.concat(rest));
  // The bindings would otherwise keep their first instance for good.
  appendFileSync(file("spiral_lab.js"), "\nexport function forget_instance() { wasm = undefined; }\n");
  appendFileSync(file("spiral_lab.d.ts"), "\nexport function forget_instance(): void;\n");
}

/**
 * The indexes of the functions that only the later methods and the helpers can reach.
 * @param {string} wasm
 */
function laterFunctions(wasm) {
  /** @type {string[]} */
  const methods = JSON.parse(readFileSync(join(root, "www/engine/worker/later-methods.json"), "utf8"));
  const later = [
    ...methods.map((method) => `lab_${method}`),
    "provide_images",
    "helper_new",
    "helper_answer",
    "painter_new",
    "painter_begin",
    "painter_go_on",
  ];
  const all = WebAssembly.Module.exports(new WebAssembly.Module(readFileSync(wasm))).map(({ name }) => name);
  for (const name of later) if (!all.includes(name)) fail(`The engine has no ${name} to load later.`);

  const reaches = all.filter((name) => !later.includes(name));
  const [graph, output] = [`${wasm}.json`, `${wasm}.cut`];
  const nodes = reaches.map((name) => ({ name, export: name }));
  writeFileSync(graph, JSON.stringify([{ name: "first screen", root: true, reaches }, ...nodes]));
  const metadce = join(root, "node_modules/binaryen/bin/wasm-metadce");
  const report = outputOf(process.execPath, [metadce, wasm, "--graph-file", graph, "--output", output]);
  for (const scratch of [graph, output]) rmSync(scratch, { force: true });
  const unused = (report ?? fail("wasm-metadce failed.")).matchAll(/^unused: func\$(\d+)$/gm);
  return new Set(Array.from(unused, ([, index]) => Number(index)));
}

/**
 * Where each function's code starts and ends in a WebAssembly file.
 * @param {Buffer} bytes
 */
function functionBodies(bytes) {
  let at = 8;
  /** Reads an unsigned LEB128 number. */
  const number = () => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value |= (bytes[at] & 0x7f) << shift;
      if (bytes[at++] < 0x80) return value;
    }
  };
  const skipBlock = () => {
    const length = number();
    at += length;
    return [at - length, at];
  };
  while (bytes[at++] !== CODE_SECTION) skipBlock();
  number();
  return Array.from({ length: number() }, skipBlock);
}
