// Fetches code that is left out of the first load.

/** Some browsers, such as Firefox before 155, remember a failed import until the page is reloaded. */
const FAILED = "This part needs a connection. Check yours and try again. If it still fails, reload the page.";

// The bundler asks for each style sheet only once, even if that fails.
const failedLinks: HTMLLinkElement[] = [];
addEventListener(
  "error",
  ({ target }) => target instanceof HTMLLinkElement && failedLinks.push(target),
  true,
);

/** Every `import()` goes through this, so that it fails with a plain message and can be tried again. */
export function fetchCode<T>(load: () => Promise<T>): Promise<T> {
  for (const link of failedLinks.splice(0)) link.replaceWith(link.cloneNode());
  return load().catch((cause) => {
    throw new Error(FAILED, { cause });
  });
}
