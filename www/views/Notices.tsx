import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { busy, failure } from "../engine/client.ts";
import { fixed, percent, whole } from "../format.ts";
import { announcement, notice } from "../state/notices.ts";
import { ready, revision, running, scores } from "../state/store.ts";
import { Button } from "./controls/Button.tsx";
import { Floating } from "./controls/Floating.tsx";
import "./notices.css";

const NOTICE_MS = 6000;
/** A change of the run this soon after an error may be part of what caused it. */
const READING_MS = 2000;
/** Scores are read out once they have stood still for this long. */
const SETTLED_MS = 900;

const FAILURES = {
  "not loaded": [
    "Spiral Lab could not load",
    "Its engine could not be downloaded. Check your connection and try again.",
  ],
  crashed: [
    "Training stopped unexpectedly",
    "The part of the page that trains the network has failed. Reload to continue from the copy that this tab last kept.",
  ],
};

export function Failure() {
  if (!failure.value) return null;
  const { kind, cause } = failure.value;
  const [title, advice] = FAILURES[kind];
  return (
    <div class="failure stack" role="alert">
      <h2>{title}</h2>
      <p>{advice}</p>
      {cause && <p class="note">Cause: {cause}</p>}
      <Button look="primary" onClick={() => location.reload()}>
        Reload
      </Button>
    </div>
  );
}

function dismiss(): void {
  notice.value = null;
}

function Toast({ text, kind }: NonNullable<typeof notice.value>) {
  const isError = kind !== "news";
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // As a popover it shows above a dialog too.
    ref.current?.showPopover();
    if (kind === "warning") return;
    let stopWatching = () => {};
    const dismissOnChange = () => {
      const seen = revision.peek();
      stopWatching = revision.subscribe((now) => now !== seen && dismiss());
    };
    const timer = kind === "news" ? setTimeout(dismiss, NOTICE_MS) : setTimeout(dismissOnChange, READING_MS);
    return () => {
      clearTimeout(timer);
      stopWatching();
    };
  }, []);
  return (
    <div
      ref={ref}
      class={isError ? "toast error" : "toast"}
      popover="manual"
      role={isError ? "alert" : "status"}
    >
      <p>{text}</p>
      <Button look="quiet" icon="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}

/** It appears only after a tenth of a second, which few commands take. */
function BusyBar() {
  return busy.value && <div class="busy-bar" aria-hidden="true" />;
}

export function Notices() {
  useSignalEffect(() => {
    const metrics = ready.value && !running.value ? scores.value?.metrics : undefined;
    if (!metrics) return;
    const { loss, accuracy } = metrics.train;
    const timer = setTimeout(() => {
      const rest = accuracy === null ? "" : `, with ${percent(accuracy)} of the training points right`;
      announcement.value = `At step ${whole(metrics.step)} the loss is ${fixed(loss)}${rest}.`;
    }, SETTLED_MS);
    return () => clearTimeout(timer);
  });
  return (
    <>
      <BusyBar />
      <Floating>{notice.value && <Toast key={notice.value} {...notice.value} />}</Floating>
      <div class="visually-hidden" aria-live="polite">
        {announcement}
      </div>
    </>
  );
}
