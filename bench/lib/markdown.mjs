/** A table whose first column is text and whose others are figures. */
export function table(header, rows) {
  const rule = header.map((_, column) => (column === 0 ? "---" : "--:"));
  return [header, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Three significant digits: more would be noise. */
export const figure = (value) => value.toLocaleString("en-US", { maximumSignificantDigits: 3 });

export const microseconds = (milliseconds) => figure(milliseconds * 1000);

export const ratio = (value) => `${figure(value)}×`;
