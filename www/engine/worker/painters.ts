// Workers that paint the big picture, so that training need not wait for it and a slow one uses several cores.

import { transfer } from "comlink";
import type { Painted } from "../../../pkg/lean/spiral_lab.js";
import { type Spawned, spawn } from "../../workers/spawn.ts";
import { loadRest } from "./two-parts.ts";

/** More bands would save little, and each needs a copy of the network. */
const MOST_PAINTERS = 4;
/** A painter that has been silent for this long is taken for dead. */
const GIVE_UP_MS = 5000;

export interface PainterWorker {
  /** Without the compiled `engine`, it loads its own. */
  start(engine: WebAssembly.Module | undefined): Promise<void>;
  /** Begins a `fresh` picture, or goes on with the last. */
  paint(
    work: number,
    fresh: { request: Uint8Array; band: number; bands: number } | undefined,
    spare: Uint8ClampedArray | undefined,
  ): Painted;
}

export class Painters {
  private readonly ready: Spawned<PainterWorker>[] = [];
  private started = 0;
  /** How many are at work on the last picture. */
  private bands = 0;

  /** Starts up to `wanted` painters, and says whether any can paint yet. A lost one is not replaced. */
  prepare(wanted: number): boolean {
    for (; this.started < Math.min(wanted, MOST_PAINTERS); this.started++) this.startOne().catch(() => {});
    return this.ready.length > 0;
  }

  /** Begins the picture of `request` on up to `wanted` painters or, without a request, adds detail to the last. */
  async paint(
    work: number,
    request: Uint8Array | undefined,
    wanted: number,
    spare: Uint8ClampedArray<ArrayBuffer> | undefined,
  ): Promise<Painted> {
    if (request) this.bands = Math.min(wanted, this.ready.length);
    const { bands } = this;
    const painters = this.ready.slice(0, bands);
    const dismiss = () => {
      for (const painter of this.ready.splice(0)) painter.stop();
    };
    const timer = setTimeout(dismiss, GIVE_UP_MS);
    const whole = bands === 1 && spare ? transfer(spare, [spare.buffer]) : undefined;
    const parts = painters.map(({ api, answerTo }, band) =>
      answerTo(api.paint(work, request && { request, band, bands }, whole)),
    );
    try {
      return bands === 1 ? await parts[0] : joined(await Promise.all(parts), spare);
    } catch (error) {
      dismiss();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  private async startOne(): Promise<void> {
    const engine = await loadRest();
    const painter = spawn<PainterWorker>(
      new Worker(new URL("./painter.worker.ts", import.meta.url), { type: "module" }),
    );
    await painter.answerTo(painter.api.start(engine));
    this.ready.push(painter);
  }
}

function joined(bands: Painted[], spare: Uint8ClampedArray<ArrayBuffer> | undefined): Painted {
  const length = bands.reduce((sum, band) => sum + band.pixels.length, 0);
  const pixels = spare?.length === length ? spare : new Uint8ClampedArray(length);
  let at = 0;
  for (const band of bands) {
    pixels.set(band.pixels, at);
    at += band.pixels.length;
  }
  return { ...bands[0], pixels, finished: bands.every(({ finished }) => finished) };
}
