// Paints a band of the big picture for the training worker.

import init, { Painter } from "../../../pkg/lean/spiral_lab.js";
import { moved, serve } from "../../workers/serve.ts";
import type { PainterWorker } from "./painters.ts";

let painter: Painter;

serve<PainterWorker>({
  async start(engine) {
    await init(engine && { module_or_path: engine });
    painter = new Painter();
  },
  paint(work, fresh, spare) {
    if (fresh) painter.begin(fresh.request, fresh.band, fresh.bands);
    return moved(painter.go_on(work, spare));
  },
});
