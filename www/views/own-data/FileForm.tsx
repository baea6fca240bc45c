// Corrections to how a file is cut into cells.

import type { DecimalMark, Separator } from "../../../pkg/full/spiral_lab.js";
import type { Choice } from "../../../pkg/lean/spiral_lab.js";
import { Select } from "../controls/Select.tsx";
import { Switch } from "../controls/Switch.tsx";
import type { Reading } from "./reading.ts";

function choices<T extends string>(labels: Record<T, string>): Choice<T>[] {
  return Object.entries<string>(labels).map(([value, label]) => ({ value: value as T, label, about: "" }));
}

const SEPARATORS = choices<Separator>({
  comma: "Comma",
  semicolon: "Semicolon",
  tab: "Tab",
  bar: "Bar |",
  spaces: "Spaces",
  wide_spaces: "Two or more spaces",
});
/** A file that was refused has no separator to show. */
const UNKNOWN: Choice<Separator | "unknown"> = { value: "unknown", label: "Choose…", about: "" };
const DECIMAL_MARKS = choices<DecimalMark>({ point: "Point: 1.5", comma: "Comma: 1,5" });

export function FileForm({ reading }: { reading: Reading }) {
  const options = reading.options.value;
  const table = reading.table.value;
  const summary = table?.summary;
  // In an input, such a mark is a value of its own either way.
  const mark = table?.summary.columns[table.plan.target].mark;
  const isWorkbook = reading.sheets.value.length > 0;
  // A sheet's cells come with tabs between them, unless each cell holds a whole line of a CSV file.
  const hasSeparator = !isWorkbook || options.separator !== undefined || summary?.separator !== "tab";
  return (
    <fieldset class="file-form" aria-label="How the file is read">
      <Switch
        label="First row holds names"
        about="Switch this off if the first row is data like the rest."
        checked={options.header ?? summary?.header ?? true}
        onChange={(header) => reading.readAs({ header })}
      />
      {hasSeparator && (
        <Select
          label="Separator"
          about="What stands between two cells of a row."
          value={options.separator ?? summary?.separator ?? "unknown"}
          choices={(options.separator ?? summary) ? SEPARATORS : [UNKNOWN, ...SEPARATORS]}
          onChange={({ value }) => value !== "unknown" && reading.readAs({ separator: value })}
        />
      )}
      <Select
        label="Decimal mark"
        about="How the file writes one and a half."
        value={options.decimal_mark ?? summary?.decimal_mark ?? "point"}
        choices={DECIMAL_MARKS}
        onChange={({ value }) => reading.readAs({ decimal_mark: value })}
      />
      <Switch
        label="Keep spellings apart"
        about="Treat “Cat” and “cat” as different values."
        checked={options.exact_text ?? false}
        onChange={(exact_text) => reading.readAgain({ exact_text })}
      />
      {mark && (
        <Switch
          label={`“${mark.text}” is a class`}
          about="Switch this on if it names something, such as North America, and off if it means “missing”."
          checked={options.marks_are_values ?? mark.is_value}
          onChange={(marks_are_values) => reading.readAgain({ marks_are_values })}
        />
      )}
      {summary && !isWorkbook && <span class="note">Encoding: {summary.encoding}</span>}
    </fieldset>
  );
}
