// In a frame whose `sandbox` attribute lacks a permission, the browser ignores a click and shows no reason.

import { complain, notify } from "./notices.ts";

/** Undefined where we cannot tell: a page of another site does not let us read its frame. */
function allows(permission: string): boolean | undefined {
  if (window === window.top) return true;
  const sandbox = window.frameElement?.getAttribute("sandbox");
  if (sandbox === undefined) return undefined;
  return sandbox === null || sandbox.toLowerCase().split(/\s+/).includes(permission);
}

const cure = (permission: string) => `Ask its author to add ${permission} to the frame’s sandbox attribute.`;

/** Call this before a download. It throws if downloads are blocked, and warns if they may be. */
export function checkDownloads(): void {
  const isAllowed = allows("allow-downloads");
  const problem = `page around Spiral Lab blocks downloads. ${cure("allow-downloads")}`;
  if (isAllowed === false) throw new Error(`Nothing was saved, because the ${problem}`);
  if (isAllowed === undefined) notify(`If no file was saved, the ${problem}`);
}

/** Handles the other two things that a sandbox blocks: forms, and links to a new tab. */
export function explainSandbox(): void {
  if (window === window.top) return;
  addEventListener("click", (event) => {
    const target = event.target as Element;
    // Our forms send nothing, so they need no permission. Enter in a field clicks this button too.
    const submitter = target.closest<HTMLButtonElement>("button[type=submit]");
    if (submitter?.form) {
      event.preventDefault();
      submitter.form.dispatchEvent(new SubmitEvent("submit", { cancelable: true, submitter }));
    }
    if (!target.closest("a[target=_blank]")) return;
    const isAllowed = allows("allow-popups");
    const problem = `page around Spiral Lab blocks new tabs. ${cure("allow-popups")}`;
    if (isAllowed === false) complain(`The ${problem}`);
    if (isAllowed === undefined) notify(`If no tab opened, the ${problem}`);
  });
}
