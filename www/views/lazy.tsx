// Views whose code is left out of the first load. It follows a little later, so that a connection
// that drops in the middle of a class takes nothing away.

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { complain, notice } from "../state/notices.ts";

const FETCH_AHEAD_MS = 3000;
const RETRY_MS = 2000;
/** Some browsers, such as Firefox before 155, remember a failed import until the page is reloaded. */
const WAITING = "This part needs a connection, and appears once it is back. If it does not, reload the page.";

const fetchers: (() => Promise<unknown>)[] = [];

// The bundler asks for each style sheet only once, even if that fails.
const failedLinks: HTMLLinkElement[] = [];
addEventListener(
  "error",
  ({ target }) => target instanceof HTMLLinkElement && failedLinks.push(target),
  true,
);

/** Keeps trying until it succeeds, or the returned function is called. */
function insist(fetchCode: () => Promise<unknown>): () => void {
  let isWanted = true;
  const stop = () => {
    isWanted = false;
    if (notice.peek()?.text === WAITING) notice.value = null;
  };
  const retry = () => {
    if (isWanted) fetchCode().then(stop, () => setTimeout(retry, RETRY_MS));
  };
  fetchCode().catch(() => {
    if (isWanted) complain(WAITING);
    setTimeout(retry, RETRY_MS);
  });
  return stop;
}

export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const loaded = signal<ComponentType<Props> | undefined>(undefined);
  const fetchCode = async () => {
    for (const link of failedLinks.splice(0)) link.replaceWith(link.cloneNode());
    loaded.value = await load();
  };
  fetchers.push(fetchCode);
  return (props) => {
    const View = loaded.value;
    useLayoutEffect(() => (View ? undefined : insist(fetchCode)), []);
    return View ? <View {...props} /> : null;
  };
}

/** Fetches every lazy view, one at a time. After a failure the rest wait until they are wanted. */
export function fetchViewsAhead(): void {
  const fetchAll = async () => {
    for (const fetchCode of fetchers) if (navigator.onLine) await fetchCode();
  };
  setTimeout(() => fetchAll().catch(() => {}), FETCH_AHEAD_MS);
}
