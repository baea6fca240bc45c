// Everything that was left out of a table, or not read just as it was typed.

import type {
  ColumnKind,
  Gap,
  LeftOut,
  Plan,
  PlanOutcome,
  TableSummary,
} from "../../../pkg/full/spiral_lab.js";
import { plural, whole } from "../../format.ts";
import { useFirstFew } from "./paging.tsx";

const MOST_NAMED = 8;

function listed(items: string[], all = items.length): string {
  const named = items.slice(0, MOST_NAMED);
  return named.join(", ") + (all > named.length ? ` and ${whole(all - named.length)} more` : "");
}

function where({ lines, count }: { lines: number[]; count: number }): string {
  return `${count === 1 ? "line" : "lines"} ${listed(lines.map(String), count)}`;
}

export const skipped = (lines: LeftOut): string =>
  `Skipped ${where(lines)} (${lines.reason})${lines.example ? `: “${lines.example}”` : "."}`;

export function Remarks(props: {
  summary: TableSummary;
  plan: Plan;
  outcome: PlanOutcome | null;
  areImages: boolean;
}) {
  const { summary, plan, outcome, areImages } = props;
  const used = new Set([plan.target, ...plan.features]);
  const unused = summary.columns
    .filter((_, index) => !used.has(index))
    .map(({ label, unfit }) => `“${label}”${unfit ? ` (${unfit})` : ""}`);
  /** A sentence about the gaps of the columns that play one part. */
  const aboutGaps = (part: "target" | ColumnKind, sentence: (count: number, places: string) => string) => {
    const partOf = ({ column }: Gap) => (column === plan.target ? "target" : summary.columns[column].kind);
    const gaps = outcome?.gaps.filter((gap) => partOf(gap) === part) ?? [];
    const places = gaps.map((gap) => `“${summary.columns[gap.column].label}” (${where(gap)})`);
    const count = gaps.reduce((sum, gap) => sum + gap.count, 0);
    return count > 0 && sentence(count, listed(places));
  };

  const remarks = [
    !areImages && unused.length > 0 && `${plural(unused.length, "column")} left out: ${listed(unused)}.`,
    aboutGaps("target", (count, places) => `${plural(count, "row")} left out for having no ${places}.`),
    aboutGaps(
      "number",
      (count, places) =>
        `${plural(count, "gap")} filled with ${areImages ? "black" : "the median of the training rows"}: ${places}.`,
    ),
    aboutGaps(
      "text",
      (count, places) => `${plural(count, "gap")} in text kept as a separate value: ${places}.`,
    ),
    ...summary.left_out.map(skipped),
    // Notes on outliers and the like make no sense for pixels.
    ...(areImages ? [] : summary.notes),
  ].filter((remark) => remark !== false);
  if (remarks.length > 0) return <RemarkList remarks={remarks} />;
  return outcome && <p class="note">Every row and column is used, just as typed.</p>;
}

export function RemarkList({ remarks }: { remarks: string[] }) {
  const [shown, more] = useFirstFew(remarks, "remarks");
  if (remarks.length === 0) return null;
  return (
    <ul class="remarks" aria-label="What was left out or changed">
      {shown.map((remark) => (
        <li key={remark}>{remark}</li>
      ))}
      {more && <li>{more}</li>}
    </ul>
  );
}
