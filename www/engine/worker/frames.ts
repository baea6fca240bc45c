// Answers the page's queries, skipping what has not changed and limiting the time of what is slow.

import type { Lab } from "../../../pkg/lean/spiral_lab.js";
import type { Args, Frame, Method, Pace, Query, Setup } from "../protocol.ts";
import type { BigPicture } from "./big-picture.ts";
import type { Runner } from "./runner.ts";

/** Once a frame has taken this long, the remaining queries wait for the next. */
const FRAME_BUDGET_MS = 12;
/** Below Max, queries quicker than this are answered on every frame. */
const QUICK_MS = 4;
const DEFAULT_SHARE = 0.05;
/** At Max, a query gets this much of its usual share, unless that would make it wait longer than this. */
const AT_MAX = { share: 0.2, waitMs: 250 };
const FEW_CORES = 2;

interface Answered {
  revision: number;
  step: number;
  finished: boolean;
  at: number;
  cost: number;
  /** Another worker did the work. */
  isOffloaded: boolean;
}

export function invoke(lab: Lab, method: Method, args: unknown[]): unknown {
  return Reflect.apply(lab[method], lab, args);
}

export class Frames {
  private answered = new Map<number, Answered>();
  /** Answers for the next frame, and the methods whose answers other workers are making. */
  private readonly unsent: [Query, unknown][] = [];
  private readonly awaited = new Set<Method>();
  private revision = -1;
  private parameters = 0;

  constructor(
    private readonly lab: Lab,
    private readonly runner: Runner,
    private readonly bigPicture: BigPicture,
  ) {}

  next(queries: Query[]): Frame {
    const started = performance.now();
    const status = this.lab.status();
    const { revision, step } = status;
    const setup = revision === this.revision ? undefined : (this.lab.setup() as Setup);
    this.revision = revision;
    this.parameters = setup?.parameters ?? this.parameters;
    const { mayStep, isAtStop, isInLongStep, isTraining, pace } = this.runner;

    for (const id of this.answered.keys()) {
      if (!queries.some((query) => query.id === id)) this.answered.delete(id);
    }
    const isCurrent = ({ id, every }: Query) => {
      const last = this.answered.get(id);
      return last?.revision === revision && last.finished && (last.step === step || every === Infinity);
    };
    const longestWaiting = queries.toSorted(
      (a, b) => (this.answered.get(a.id)?.at ?? 0) - (this.answered.get(b.id)?.at ?? 0),
    );
    for (const query of longestWaiting) {
      if (isCurrent(query) || this.awaited.has(query.method)) continue;
      const [last, now] = [this.answered.get(query.id), performance.now()];
      if (isTraining && last?.revision === revision && now < last.at + waitAfter(query, last, pace)) continue;
      if (this.unsent.length > 0 && now - started > FRAME_BUDGET_MS) break;
      this.ask(query, step);
    }

    // Arguments can change faster than another worker answers, as in a drag. A late answer beats none.
    const answers = this.unsent.splice(0).flatMap(([asked, answer]): Frame["answers"] => {
      const query =
        queries.find(({ id }) => id === asked.id) ?? queries.find((it) => it.method === asked.method);
      return query ? [[query.id, answer]] : [];
    });
    const busy = isTraining || !queries.every(isCurrent);
    // Drawing takes time from training where there are few cores, and at Max nobody follows the numbers.
    const isAtMax = isTraining && pace.playing && pace.stepsPerSecond === Infinity && pace.cores <= FEW_CORES;
    const skip = !isAtMax ? 0 : answers.length > 0 ? 1 : 3;
    return { status, setup, answers, mayStep, isAtStop, isInLongStep, busy, skip };
  }

  private ask(query: Query, step: number): void {
    const [{ revision }, last, at] = [this, this.answered.get(query.id), performance.now()];
    const result = this.answer(query, step);
    const isOffloaded = result instanceof Promise;
    const record = (answer: unknown) => {
      const finished = !(answer instanceof Object && "finished" in answer && answer.finished === false);
      const took = performance.now() - at;
      // One slow answer may be due to other work on the machine, so the estimate rises slowly.
      const cost = last?.revision === revision ? Math.min(took, 1.5 * last.cost + 0.5) : took;
      this.answered.set(query.id, { revision, step, finished, at, cost, isOffloaded });
      this.unsent.push([query, answer]);
    };
    if (isOffloaded) {
      this.awaited.add(query.method);
      // After a failure the query is still open, so it is asked again.
      void result.then(record, () => {}).then(() => this.awaited.delete(query.method));
    } else record(result);
  }

  private answer({ id, method, args }: Query, step: number): unknown {
    const { lab, revision, parameters, runner } = this;
    try {
      if (method !== "picture") return invoke(lab, method, args);
      const { isTraining, pace } = runner;
      const situation = { version: `${id} ${revision} ${step}`, parameters, isTraining, pace };
      return this.bigPicture.paint(lab, args as Args<"picture">, situation);
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      // Made for the network before the last change, say for a neuron that has gone.
      return undefined;
    }
  }
}

/** While training, the milliseconds from the start of one answer to that of the next. */
function waitAfter({ every = 0, share = DEFAULT_SHARE }: Query, last: Answered, pace: Pace): number {
  const spareCores = last.isOffloaded ? Math.max(1, pace.cores - 1) : 1;
  const usual = last.cost < QUICK_MS ? 0 : last.cost / (share * spareCores);
  const isCompeting = pace.stepsPerSecond === Infinity && !last.isOffloaded;
  const atMax = isCompeting ? Math.min(AT_MAX.waitMs, last.cost / (share * AT_MAX.share)) : 0;
  return Math.max(every === Infinity ? 0 : every, usual, atMax);
}
