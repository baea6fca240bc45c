// Runs the functions that only the full build of the crate has, away from the training.

import { transfer } from "comlink";
import init, * as wasm from "../../../pkg/full/spiral_lab.js";
import { buffersIn, serve } from "../../workers/serve.ts";

serve({
  provideImages: wasm.provide_images,
  async run(name: keyof typeof wasm, args: unknown[]) {
    await init();
    const result: unknown = Reflect.apply(wasm[name], undefined, args);
    return result instanceof Object ? transfer(result, buffersIn(result)) : result;
  },
});
