import { useId } from "preact/hooks";
import type { Range } from "../../../pkg/lean/spiral_lab.js";
import { NumberField } from "../controls/NumberField.tsx";

interface OptionalNumberProps {
  label: string;
  range: Range;
  percent?: boolean;
  value?: number;
  onChange(value?: number): void;
}

/** A number with its label, which may be left empty. */
export function OptionalNumber({ label, value, onChange, ...rest }: OptionalNumberProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <NumberField
        {...rest}
        id={id}
        label={label}
        placeholder="none"
        value={value ?? null}
        // 94.7 / 100 is not quite 0.947, which a score can be exactly.
        onChange={(number) => onChange(Number(number.toPrecision(14)))}
        onClear={() => onChange()}
      />
    </div>
  );
}
