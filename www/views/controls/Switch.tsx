import type { Signal } from "@preact/signals";
import { choose } from "../../state/actions.ts";

interface SwitchProps {
  label: string;
  about: string;
  checked: boolean;
  onChange: (checked: boolean) => unknown;
}

export function Switch({ label, about, checked, onChange }: SwitchProps) {
  return (
    <label class="switch" data-tip={about}>
      <input
        type="checkbox"
        role="switch"
        checked={checked}
        aria-checked={checked}
        aria-description={about}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/** The `checked` and `onChange` of a switch that is a signal. */
export function bound(signal: Signal<boolean>): Pick<SwitchProps, "checked" | "onChange"> {
  return {
    checked: signal.value,
    onChange: (checked) => choose(signal, checked),
  };
}
