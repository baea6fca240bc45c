import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Icon } from "./Icon.tsx";

interface DisclosureProps {
  summary: ComponentChildren;
  /** Shows the controls straight away, with nothing to unfold. */
  flat?: boolean;
  children: ComponentChildren;
}

/** Controls that wait until they are wanted. So does their code, if they are lazy. */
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
