// Answers the page's queries, skipping what has not changed and limiting the time of what is slow.

import type { Lab } from "../../../pkg/lean/spiral_lab.js";
import type { Frame, Method, Query, Setup } from "../protocol.ts";
import type { Runner } from "./runner.ts";

/** Once a frame has taken this long, the remaining queries wait for the next. */
const FRAME_BUDGET_MS = 12;
/** Queries quicker than this are answered on every frame. */
const QUICK_MS = 4;
const DEFAULT_SHARE = 0.05;

interface Answered {
  revision: number;
  step: number;
  finished: boolean;
  at: number;
  cost: number;
}

export function invoke(lab: Lab, method: Method, args: unknown[]): unknown {
  return Reflect.apply(lab[method], lab, args);
}

export class Frames {
  private answered = new Map<number, Answered>();
  private revision = -1;

  constructor(private readonly lab: Lab) {}

  next(queries: Query[], runner: Runner): Frame {
    const started = performance.now();
    const status = this.lab.status();
    const { revision, step } = status;
    const setup = revision === this.revision ? undefined : (this.lab.setup() as Setup);
    this.revision = revision;
    const { mayStep, isAtStop, isInLongStep, isTraining } = runner;
    const frame: Frame = { status, setup, answers: [], mayStep, isAtStop, isInLongStep, busy: isTraining };

    for (const id of this.answered.keys()) {
      if (!queries.some((query) => query.id === id)) this.answered.delete(id);
    }
    const longestWaiting = queries.toSorted(
      (a, b) => (this.answered.get(a.id)?.at ?? 0) - (this.answered.get(b.id)?.at ?? 0),
    );
    for (const query of longestWaiting) {
      const last = this.answered.get(query.id);
      const now = performance.now();
      if (last?.revision === revision) {
        const isCurrent = last.step === step || query.every === Infinity;
        if (isCurrent && last.finished) continue;
        if (runner.isTraining && now < dueAt(query, last)) continue;
      }
      if (frame.answers.length > 0 && now - started > FRAME_BUDGET_MS) {
        frame.busy = true;
        break;
      }
      const answer = this.answer(query);
      const finished = !(answer instanceof Object && "finished" in answer && answer.finished === false);
      const cost = performance.now() - now;
      // One slow answer may be due to other work on the machine, so the estimate rises slowly.
      const usualCost = last?.revision === revision ? Math.min(cost, 1.5 * last.cost + 0.5) : cost;
      this.answered.set(query.id, { revision, step, finished, at: now, cost: usualCost });
      frame.answers.push([query.id, answer]);
      frame.busy ||= !finished;
    }
    return frame;
  }

  private answer({ method, args }: Query): unknown {
    try {
      return invoke(this.lab, method, args);
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      // Made for the network before the last change, say for a neuron that has gone.
      return undefined;
    }
  }
}

function dueAt({ every = 0, share = DEFAULT_SHARE }: Query, last: Answered): number {
  return last.at + Math.max(every === Infinity ? 0 : every, last.cost < QUICK_MS ? 0 : last.cost / share);
}
