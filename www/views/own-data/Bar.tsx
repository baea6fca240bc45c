import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { arriving } from "../../state/own-data.ts";

/** The row above the picture. New data brings the user here, from the picker far down a phone's page. */
export function Bar({
  kind,
  label,
  children,
}: {
  kind: "drawn" | "table";
  label: string;
  children: ComponentChildren;
}) {
  const ref = useRef<HTMLFieldSetElement>(null);
  const isArriving = arriving.value === kind;
  useEffect(() => {
    if (!isArriving) return;
    // After the dialog that has just closed has handed the focus back.
    const timer = setTimeout(() => {
      arriving.value = null;
      // This row's code can come late, when the user is already typing or dragging elsewhere.
      if (document.activeElement?.matches("input, select")) return;
      ref.current?.focus({ preventScroll: true });
      ref.current?.scrollIntoView({ block: "nearest" });
    });
    return () => clearTimeout(timer);
  }, [isArriving]);
  return (
    <fieldset ref={ref} class={`own-bar ${kind}-bar`} aria-label={label} tabIndex={-1}>
      {children}
    </fieldset>
  );
}
