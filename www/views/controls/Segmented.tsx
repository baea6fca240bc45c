import type { Signal } from "@preact/signals";
import type { Choice } from "../../../pkg/lean/spiral_lab.js";

interface SegmentedProps<T extends string> {
  /** Unique on the page. It also names the group, since Chromium keeps every name that it has seen. */
  label: string;
  /** Names the group instead, where several have the same label. */
  name?: string;
  value: T;
  choices: Choice<T>[];
  onChange: (value: T) => unknown;
}

/** One of a few options, all on show. */
export function Segmented<T extends string>({
  label,
  name = label,
  value,
  choices,
  onChange,
}: SegmentedProps<T>) {
  return (
    <div class="segmented" role="radiogroup" aria-label={label}>
      {choices.map((choice) => (
        <label key={choice.value} data-tip={choice.about}>
          <input
            type="radio"
            name={name}
            checked={choice.value === value}
            aria-description={choice.about}
            onChange={() => onChange(choice.value)}
          />
          {choice.label}
        </label>
      ))}
    </div>
  );
}

/** The `value` and `onChange` of a choice that is a signal. */
export function chosenIn<T>(signal: Signal<T>): { value: T; onChange(value: T): void } {
  return {
    value: signal.value,
    onChange(value) {
      signal.value = value;
    },
  };
}
