// Views whose code is left out of the first load. It follows a little later, so that a connection
// that drops in the middle of a class takes nothing away.

import { computed, signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { engine } from "../engine/client.ts";
import { fetchCode } from "../state/fetch-code.ts";
import { complain, notice } from "../state/notices.ts";

const FETCH_AHEAD_MS = 3000;
const RETRY_MS = 2000;
const WAITING = "This part needs a connection, and appears once it is back. If it does not, reload the page.";

const fetchers: (() => Promise<unknown>)[] = [() => engine.loadRest()];

const awaited = signal(0);
/** A view is on the page whose code is on its way. */
export const isFetchingView = computed(() => awaited.value > 0);

/** Keeps trying until it succeeds, or the returned function is called. */
function keepTrying(fetchView: () => Promise<unknown>): () => void {
  let isWanted = true;
  const stop = () => {
    isWanted = false;
    if (notice.peek()?.text === WAITING) notice.value = null;
  };
  const retry = () => {
    if (isWanted) fetchView().then(stop, () => setTimeout(retry, RETRY_MS));
  };
  awaited.value++;
  fetchView()
    .catch(() => {
      if (isWanted) complain(WAITING);
      setTimeout(retry, RETRY_MS);
    })
    .finally(() => awaited.value--);
  return stop;
}

export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const loaded = signal<ComponentType<Props> | undefined>(undefined);
  const fetchView = async () => {
    loaded.value = await fetchCode(load);
  };
  fetchers.push(fetchView);
  return (props) => {
    const View = loaded.value;
    useLayoutEffect(() => (View ? undefined : keepTrying(fetchView)), []);
    return View ? <View {...props} /> : null;
  };
}

/** Fetches the rest of the engine and every lazy view, one at a time. After a failure the rest wait until they are wanted. */
export function fetchViewsAhead(): void {
  const fetchAll = async () => {
    for (const fetchView of fetchers) if (navigator.onLine) await fetchView();
  };
  setTimeout(() => fetchAll().catch(() => {}), FETCH_AHEAD_MS);
}
