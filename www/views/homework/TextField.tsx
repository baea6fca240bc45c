import { useId } from "preact/hooks";

interface TextFieldProps {
  label: string;
  /** Shows the label. Otherwise only screen readers get it. */
  isHeading?: boolean;
  /** Without this, the field has one line. */
  rows?: number;
  maxLength?: number;
  placeholder?: string;
  value: string;
  onInput(text: string): unknown;
}

export function TextField({ label, isHeading, rows, onInput, ...rest }: TextFieldProps) {
  const id = useId();
  const field = {
    ...rest,
    id,
    class: "files-text",
    dir: "auto" as const,
    "aria-label": isHeading ? undefined : label,
    onInput: (event: { currentTarget: { value: string } }) => onInput(event.currentTarget.value),
  };
  return (
    <div class="stack">
      {isHeading && (
        <h3>
          <label for={id}>{label}</label>
        </h3>
      )}
      {rows ? <textarea {...field} rows={rows} /> : <input {...field} autocomplete="off" />}
    </div>
  );
}
