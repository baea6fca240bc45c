// One worker of the pool. It holds the data of the jobs under way, but none of their progress.

import { transfer } from "comlink";
import init, { Diagnosis, provide_images, Sweep } from "../../../pkg/full/spiral_lab.js";
import { buffersIn, serve } from "../../workers/serve.ts";
import type { PoolWorker } from "../pool/protocol.ts";

const jobs = new Map<number, Sweep | Diagnosis>();
// The download starts at once. If it fails, as without a connection, the first call tries again.
const loading = init().catch(() => {});

serve<PoolWorker>({
  async open(id, spec) {
    await loading;
    await init();
    if ("symptom" in spec) {
      const { file, symptom, before, hiddenParts } = spec;
      jobs.set(id, new Diagnosis(file, symptom, before?.file, before?.label ?? "", hiddenParts));
    } else {
      jobs.set(id, new Sweep(spec.file, spec.design, spec.steps));
    }
  },
  call(id, method, args) {
    const job = jobs.get(id) as object;
    const answer: unknown = Reflect.apply(Reflect.get(job, method), job, args);
    return answer instanceof Object ? transfer(answer, buffersIn(answer)) : answer;
  },
  provideImages: provide_images,
  close(id) {
    jobs.get(id)?.free();
    jobs.delete(id);
  },
});
