import { useId } from "preact/hooks";
import type { Choice } from "../../../pkg/lean/spiral_lab.js";
import { tip } from "./Tooltip.tsx";

interface SelectProps<T extends string> {
  label: string;
  /** By default, what the chosen option says about itself. */
  about?: string;
  /** `undefined` shows "Mixed". */
  value: T | undefined;
  choices: Choice<T>[];
  /** Choices past this many sit under "More". */
  common?: number;
  onChange: (choice: Choice<T>) => unknown;
}

export function Select<T extends string>({ label, about, value, choices, common, onChange }: SelectProps<T>) {
  const id = useId();
  const explanation = about ?? choices.find((choice) => choice.value === value)?.about;
  const options = (some: Choice<T>[]) =>
    some.map((choice) => (
      <option key={choice.value} value={choice.value}>
        {choice.label}
      </option>
    ));
  return (
    <div class="field">
      <label for={id} data-tip={explanation}>
        {label}
      </label>
      <select
        id={id}
        value={value ?? ""}
        onChange={(event) => {
          const chosen = choices.find((choice) => choice.value === event.currentTarget.value);
          if (chosen) onChange(chosen);
        }}
        {...tip(explanation)}
      >
        {value === undefined && <option value="">Mixed</option>}
        {options(choices.slice(0, common))}
        {common !== undefined && <optgroup label="More">{options(choices.slice(common))}</optgroup>}
      </select>
    </div>
  );
}
