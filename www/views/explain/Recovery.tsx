import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { whole } from "../../format.ts";
import { running, status } from "../../state/store.ts";

const SHOWN_MS = 12_000;

/** Says that the run went back by itself, until the next change or until it has trained on for a while. */
export function Recovery() {
  const text = useComputed(() => {
    const { recovery } = status.value;
    if (!recovery) return "";
    return `The high ${recovery.setting} broke the network, so the run went back to step ${whole(recovery.step)}.`;
  });
  const expired = useSignal("");
  useSignalEffect(() => {
    const shown = text.value;
    if (!shown) expired.value = "";
    if (!shown || !running.value) return;
    const timer = setTimeout(() => {
      expired.value = shown;
    }, SHOWN_MS);
    return () => clearTimeout(timer);
  });
  return text.value && text.value !== expired.value ? <p>{text}</p> : null;
}
