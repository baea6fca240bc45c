import { Select } from "../controls/Select.tsx";

interface SheetPickerProps {
  sheets: string[];
  sheet?: string;
  onChange: (sheet: string) => unknown;
}

/** Shown only for a workbook with several sheets. */
export function SheetPicker({ sheets, sheet = "", onChange }: SheetPickerProps) {
  if (sheets.length < 2) return null;
  return (
    <div class="preview-target">
      <Select
        label="Sheet"
        about="The sheet of the workbook that holds the table."
        value={sheet}
        choices={sheets.map((name) => ({ value: name, label: name, about: "" }))}
        onChange={({ value }) => onChange(value)}
      />
    </div>
  );
}
