// What the page and the table's worker say to each other.

import type { Plan, PlanOutcome, ReadOptions, Settings, TableSummary } from "../../pkg/full/spiral_lab.js";

export interface PlannedTable {
  summary: TableSummary;
  plan: Plan;
  /** How each column would be predicted. Known beforehand, so that a new target takes effect at once. */
  tasks: Plan["task"][];
}

export interface TableWorker {
  /** Comes first, and only once. */
  read(
    source: File | string,
    options: ReadOptions,
    onProgress: (share: number) => void,
  ): Promise<PlannedTable>;
  check(plan: Plan): PlanOutcome;
  /** What `Lab.use_table` needs. */
  pack(plan: Plan, name: string): { examples: Uint8Array; settings: Settings };
}
