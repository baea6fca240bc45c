/// <reference lib="esnext.disposable" />

import type { InitInput } from "../pkg/full/spiral_lab.js";

export * from "../pkg/full/spiral_lab.js";

/**
 * Loads the engine. Await it before using anything else; further calls change nothing.
 * @param source the address or bytes of `spiral-lab/spiral_lab_bg.wasm`, if you host it yourself
 */
export function init(source?: InitInput): Promise<void>;
