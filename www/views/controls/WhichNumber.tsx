import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button.tsx";
import { showBeside } from "./popover.ts";

/** Typed text, and the numbers that it can mean. */
export interface Ambiguity {
  text: string;
  numbers: number[];
}

interface WhichNumberProps extends Ambiguity {
  field: RefObject<HTMLElement | null>;
  write: (number: number) => string;
  onChoose: (number: number) => void;
  onClose: () => void;
}

/** Asks, beside a field, which number was meant. Escape or a click elsewhere keeps the old value. */
export function WhichNumber({ text, numbers, field, write, onChoose, onClose }: WhichNumberProps) {
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!panel.current || !field.current) return;
    showBeside(panel.current, field.current);
    panel.current.querySelector("button")?.focus();
  }, []);
  const close = () => {
    field.current?.focus();
    onClose();
  };
  const question = `Which number is “${text}”?`;
  return (
    <div
      ref={panel}
      class="which-number"
      popover="manual"
      role="alertdialog"
      aria-label={question}
      onKeyDown={(event) => {
        if (event.key !== "Escape") return;
        // A dialog or an editor around the field stays open.
        event.preventDefault();
        event.stopPropagation();
        close();
      }}
      // Safari gives a clicked button no focus, which would close the question before the click.
      onMouseDown={(event) => event.preventDefault()}
      onFocusOut={({ relatedTarget }) => panel.current?.contains(relatedTarget as Node) || onClose()}
    >
      <p>{question}</p>
      {numbers.map((number) => (
        <Button
          key={number}
          onClick={() => {
            onChoose(number);
            close();
          }}
        >
          {write(number)}
        </Button>
      ))}
    </div>
  );
}
