import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Range } from "../../../pkg/lean/spiral_lab.js";
import { engine } from "../../engine/client.ts";
import { holdTurn } from "../../engine/turns.ts";
import { short, whole } from "../../format.ts";
import { complain, notice } from "../../state/notices.ts";
import { revision, running } from "../../state/store.ts";
import { type Ambiguity, WhichNumber } from "./WhichNumber.tsx";

const MOST_QUOTED = 40;

interface NumberFieldProps {
  /** The accessible name, and what an error calls the field. */
  label: string;
  value: number | null;
  range: Range;
  onChange: (value: number) => unknown;
  /** Allows an empty field, which then shows `placeholder`. */
  onClear?: () => unknown;
  placeholder?: string;
  /** Shows and takes a share as a percentage. */
  percent?: boolean;
  /** Replaces the usual text for the value. */
  text?: string;
  id?: string;
}

/** Text that has yet to take effect, and the numbers that it can mean. */
interface Typed {
  text: string;
  readings: Promise<number[]>;
}

/** A number to type. It takes effect on Enter or on leaving the field; Escape takes it back. */
export function NumberField(props: NumberFieldProps) {
  const { label, value, range, onChange, onClear, placeholder, percent, id } = props;
  const input = useRef<HTMLInputElement>(null);
  const typed = useSignal<Typed | null>(null);
  const ambiguity = useSignal<Ambiguity | null>(null);
  const isFocused = useSignal(false);
  const write = (number: number) =>
    percent ? `${short(100 * number)}%` : range.whole ? whole(number) : short(number, 6);

  // Training leaves a focused field as it is. The user's own changes, such as Undo, show in it.
  const shown = useRef({ text: "", revision: revision.peek() }).current;
  if (!(isFocused.value && running.value && shown.revision === revision.value)) {
    shown.text = props.text ?? (value === null ? "" : write(value));
    shown.revision = revision.peek();
  }
  // Selected, the number is replaced by what is typed next.
  useLayoutEffect(() => {
    if (document.activeElement === input.current && !typed.value) input.current?.select();
  }, [shown.text, typed.value]);

  const accept = (number: number, text: string) => {
    if (number >= range.min && number <= range.max && (!range.whole || Number.isInteger(number))) {
      if (notice.value?.text.startsWith(`${label} must be`)) notice.value = null;
      shown.text = write(number);
      return void onChange(number);
    }
    const kind = range.whole ? "a whole number" : "a number";
    const quoted = text.length > MOST_QUOTED ? `${text.slice(0, MOST_QUOTED)}…` : text;
    complain(`${label} must be ${kind} from ${write(range.min)} to ${write(range.max)}, not “${quoted}”.`);
  };

  const commit = () => {
    const entry = typed.value;
    if (entry)
      void holdTurn(
        () => entry.readings,
        (numbers) => apply(entry, numbers),
      );
  };

  const apply = (entry: Typed, numbers: number[]) => {
    // Enter and leaving the field can both lead here, and Escape may have come since.
    if (typed.value !== entry) return;
    typed.value = null;
    if (entry.text.trim() === "" && onClear) {
      shown.text = "";
      onClear();
    } else if (numbers.length > 1) ambiguity.value = { text: entry.text, numbers };
    else accept(numbers[0] ?? Number.NaN, entry.text);
  };

  return (
    <>
      <input
        ref={input}
        id={id}
        class={typed.value ? "number-field typing" : "number-field"}
        type="text"
        inputMode={range.min < 0 ? "text" : "decimal"}
        autocomplete="off"
        spellcheck={false}
        aria-label={label}
        placeholder={placeholder}
        value={typed.value?.text ?? shown.text}
        onInput={({ currentTarget: { value: text } }) => {
          // Read at once, so that the answer is here before a click elsewhere needs the new value.
          const readings = engine.readNumber(text, percent ? "share" : range.whole ? "whole" : "real");
          typed.value = { text, readings };
          ambiguity.value = null;
        }}
        onFocus={(event) => {
          isFocused.value = true;
          event.currentTarget.select();
        }}
        onBlur={() => {
          isFocused.value = false;
          commit();
        }}
        onKeyDown={(event) => {
          if (event.key === "Escape") typed.value = null;
          if (event.key !== "Enter") return;
          // Or the same press would go on to the question's first button, and answer it.
          event.preventDefault();
          commit();
        }}
      />
      {ambiguity.value && (
        <WhichNumber
          {...ambiguity.value}
          field={input}
          write={write}
          onChoose={(number) => accept(number, write(number))}
          onClose={() => {
            ambiguity.value = null;
          }}
        />
      )}
    </>
  );
}
