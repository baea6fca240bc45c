import type { Report, SplitName } from "../../../pkg/lean/spiral_lab.js";
import { useQuery } from "../../engine/queries.ts";
import { whole } from "../../format.ts";
import { hasImages } from "../../state/images.ts";
import { threshold } from "../../state/scoring.ts";
import { setup } from "../../state/store.ts";

export interface SplitProps {
  split: SplitName;
}

export const useReport = (split: SplitName): Report | undefined =>
  useQuery("report", [split, threshold.value ?? 0.5], { every: 100 }).value;

/** A very large split is scored in part. */
export function SampleNote({ split, report }: SplitProps & { report: Report }) {
  const all = setup.value[`${split}_points`];
  if (report.points >= all) return null;
  return (
    <p class="note">
      From a sample of {whole(report.points)} of the {whole(all)} {hasImages.value ? "images" : "points"}.
    </p>
  );
}
