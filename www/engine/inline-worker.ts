// In the offline file, workers start from text, and the engine is a data URL that each passes to those it starts.

declare const SPIRAL_LAB_WASM: string;

/** The build puts this in place of each `new Worker(…)`. A page on disk cannot start module workers. */
export function inlineWorker(code: string): Worker {
  const parts = ['self.SPIRAL_LAB_WASM="', SPIRAL_LAB_WASM, '";', code];
  const address = addresses.get(code) ?? URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  addresses.set(code, address);
  return new Worker(address);
}

const addresses = new Map<string, string>();
