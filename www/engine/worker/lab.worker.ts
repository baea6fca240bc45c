// The training worker. It owns the Rust `Lab`; the page only ever sees frames.

import {
  catalog,
  data_thumbnail,
  fresh_seed,
  Lab,
  provide_images,
  read_number,
} from "../../../pkg/lean/spiral_lab.js";
import { moved, serve } from "../../workers/serve.ts";
import type { Catalog, LabWorker } from "../protocol.ts";
import { BigPicture } from "./big-picture.ts";
import { Frames, invoke } from "./frames.ts";
import { Runner } from "./runner.ts";
import { isMissing, loadFirstPart, loadRest } from "./two-parts.ts";

let own: Lab;
let lab: Lab;
let frames: Frames;
const runner = new Runner(() => lab);
const bigPicture = new BigPicture();

function show(next: Lab): void {
  if (lab !== own && lab !== next) lab.free();
  lab = next;
  frames = new Frames(lab, runner, bigPicture);
  runner.cancelSteps();
}

serve<LabWorker>({
  async start() {
    await loadFirstPart();
    const known = catalog() as Catalog;
    own = lab = new Lab(known.opening);
    show(own);
    return known;
  },
  async loadRest() {
    await loadRest();
  },
  async call(method, args) {
    if (isMissing(method)) await loadRest();
    const { run } = lab.status();
    const answer = invoke(lab, method, args);
    // Steps that were asked of one run are not made by the next.
    if (lab.status().run === run) runner.resume();
    else runner.cancelSteps();
    return moved(answer);
  },
  setPace: (pace) => runner.setPace(pace),
  step: (unit) =>
    runner.addSteps(unit === "epoch" ? lab.status().steps_left_in_epoch : unit === "update" ? 1 : unit),
  passStop: () => runner.passStop(),
  cancelSteps: () => runner.cancelSteps(),
  frame(queries, reusablePixels) {
    bigPicture.spare = reusablePixels ?? bigPicture.spare;
    const ready = queries.filter(({ method }) => !isMissing(method));
    const frame = runner.aside(() => frames.next(ready));
    if (ready.length < queries.length) {
      frame.busy = true;
      // After a failure, a later frame tries again.
      loadRest().catch(() => {});
    }
    return moved({ ...frame, isLesson: lab !== own });
  },
  async enterLesson(start, images) {
    const isSaved = start instanceof Uint8Array;
    if (isSaved) await loadRest();
    const next = new Lab(isSaved ? {} : start, images);
    if (isSaved) next.resume(start);
    show(next);
  },
  leaveLesson: () => show(own),
  saveRun: (run) => moved(own.save_run(run)),
  thumbnail: (...args) => moved(data_thumbnail(...args)),
  provideImages: (images) => loadRest().then(() => provide_images(images)),
  freshSeed: fresh_seed,
  readNumber: read_number,
});
