// Lets a view keep the answer of a Rust `Lab` method current for as long as it is on show.

import { type ReadonlySignal, type Signal, signal, useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Answer, Args, Frame, Freshness, Method, Query } from "./protocol.ts";

export const queries = signal<Query[]>([]);
const receivers = new Map<number, Signal<unknown>>();
let lastId = 0;

/** Writes each new answer to `target` until the returned function is called. */
export function watch<M extends Method>(
  target: Signal<Answer<M> | undefined>,
  method: M,
  args: Args<M>,
  freshness: Freshness = {},
): () => void {
  const id = ++lastId;
  receivers.set(id, target);
  queries.value = [...queries.peek(), { id, method, args, ...freshness }];
  return () => {
    queries.value = queries.peek().filter((query) => query.id !== id);
    retired.push(id);
  };
}

/**
 * The latest answer of `lab[method](...args)`. Pass `null` for `args` to ask nothing.
 * An answer with `finished: false` is asked for again, so slow work can be done in parts.
 * After new arguments or a new network, the old answer stays until the next arrives.
 */
export function useQuery<M extends Method>(
  method: M,
  args: Args<M> | null,
  freshness?: Freshness,
): ReadonlySignal<Answer<M> | undefined> {
  const answer = useSignal<Answer<M> | undefined>(undefined);
  useLayoutEffect(() => {
    if (args) return watch(answer, method, args, freshness);
    answer.value = undefined;
  }, [method, JSON.stringify([args, freshness])]);
  return answer;
}

/** Queries that were dropped while a frame was on its way. */
const retired: number[] = [];

export function deliver(answers: Frame["answers"]): void {
  // Arguments can change faster than frames arrive, as in a drag. A late answer beats none, so it
  // still counts as long as its view goes on asking.
  const asking = new Set(queries.peek().map((query) => receivers.get(query.id)));
  for (const [id, answer] of answers) {
    const receiver = receivers.get(id);
    if (receiver && asking.has(receiver)) receiver.value = answer;
  }
  for (const id of retired.splice(0)) receivers.delete(id);
}
