// Decides who paints the big picture: the training worker, or painters where it would take too long.

import type { Lab, Painted } from "../../../pkg/lean/spiral_lab.js";
import type { Args, Pace } from "../protocol.ts";
import { Painters } from "./painters.ts";
import { isMissing } from "./two-parts.ts";

/** A network with more parameters than this takes longer than a frame to paint. */
const LARGE = 10_000;
/** Painters keep no command waiting, so after a first look they do this many times as much at once. */
const LONGER = 4;

export interface Situation {
  /** Differs whenever the picture does. */
  version: string;
  parameters: number;
  isTraining: boolean;
  pace: Pace;
}

export class BigPicture {
  /** The pixels of a picture that has been shown, to paint over. */
  spare: Uint8ClampedArray<ArrayBuffer> | undefined;
  private readonly painters = new Painters();
  /** What the painters last began. */
  private begun: { lab: Lab; version: string } | undefined;

  paint(lab: Lab, [spec, work]: Args<"picture">, situation: Situation): Painted | Promise<Painted> {
    const { version, parameters, isTraining, pace } = situation;
    const cores = pace.workers ?? pace.cores;
    const isInTheWay = parameters > LARGE || (isTraining && pace.stepsPerSecond === Infinity);
    // While the network trains, the other cores are for that.
    const wanted = isTraining ? 1 : cores;
    const { spare } = this;
    this.spare = undefined;
    if (cores < 2 || !isInTheWay || !this.painters.prepare(wanted) || isMissing("picture_request"))
      return lab.picture(spec, work, spare);

    const isBegun = this.begun?.lab === lab && this.begun.version === version;
    const request = isBegun ? undefined : lab.picture_request(spec);
    this.begun = { lab, version };
    return this.painters.paint(isBegun ? LONGER * work : work, request, wanted, spare);
  }
}
