import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Icon } from "./Icon.tsx";

interface DisclosureProps {
  summary: ComponentChildren;
  /** Shows the controls straight away, with nothing to unfold. */
  flat?: boolean;
  children: ComponentChildren;
}

/** Controls that are rendered, and if lazy fetched, only when the user unfolds them. */
export function Disclosure({ summary, flat, children }: DisclosureProps) {
  const isWanted = useSignal(false);
  if (flat) return <div class="stack unfolded">{children}</div>;
  return (
    <details
      class="disclosure"
      onToggle={() => {
        isWanted.value = true;
      }}
    >
      <summary>
        <span>{summary}</span>
        <Icon name="down" />
      </summary>
      <div class="stack unfolded">{isWanted.value && children}</div>
    </details>
  );
}
