import { useSignal } from "@preact/signals";
import type { Range } from "../../../pkg/lean/spiral_lab.js";
import { parseNumber, short, whole } from "../../format.ts";
import { complain, notice } from "../../state/notices.ts";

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

/** A number to type. It takes effect on Enter or on leaving the field; Escape takes it back. */
export function NumberField(props: NumberFieldProps) {
  const { label, value, range, onChange, onClear, placeholder, percent, id } = props;
  const typed = useSignal<string | null>(null);
  const write = (number: number) =>
    percent ? `${short(100 * number)}%` : range.whole ? whole(number) : short(number, 6);

  const commit = () => {
    const text = typed.value;
    typed.value = null;
    if (text === null) return;
    if (text.trim() === "" && onClear) return void onClear();
    const number = percent ? parseNumber(text.replace(/%\s*$/, "")) / 100 : parseNumber(text, range.whole);
    if (number >= range.min && number <= range.max && (!range.whole || Number.isInteger(number))) {
      if (notice.value?.text.startsWith(`${label} must be`)) notice.value = null;
      return void onChange(number);
    }
    const kind = range.whole ? "a whole number" : "a number";
    const quoted = text.length > MOST_QUOTED ? `${text.slice(0, MOST_QUOTED)}…` : text;
    complain(`${label} must be ${kind} from ${write(range.min)} to ${write(range.max)}, not “${quoted}”.`);
  };

  return (
    <input
      id={id}
      class="number-field"
      type="text"
      inputMode={range.min < 0 ? "text" : "decimal"}
      autocomplete="off"
      spellcheck={false}
      aria-label={label}
      placeholder={placeholder}
      value={typed.value ?? props.text ?? (value === null ? "" : write(value))}
      onInput={(event) => {
        typed.value = event.currentTarget.value;
      }}
      onFocus={(event) => event.currentTarget.select()}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === "Enter") commit();
        if (event.key === "Escape") typed.value = null;
      }}
    />
  );
}
