// One worker of the pool. It holds the data of the sweeps under way, but none of their progress.

import { transfer } from "comlink";
import init, { Sweep } from "../../../pkg/full/spiral_lab.js";
import { buffersIn, serve } from "../../workers/serve.ts";
import type { PoolWorker } from "../pool/protocol.ts";

const sweeps = new Map<number, Sweep>();
// The download starts at once. If it fails, as without a connection, the first call tries again.
const loading = init().catch(() => {});

serve<PoolWorker>({
  async open(id, { file, design, steps }) {
    await loading;
    await init();
    sweeps.set(id, new Sweep(file, design, steps));
  },
  call(id, method, args) {
    const answer: unknown = Reflect.apply(Sweep.prototype[method], sweeps.get(id), args);
    return answer instanceof Object ? transfer(answer, buffersIn(answer)) : answer;
  },
  close(id) {
    sweeps.get(id)?.free();
    sweeps.delete(id);
  },
});
