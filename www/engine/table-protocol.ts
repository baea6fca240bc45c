// What the page and the table's worker say to each other.

import type { Plan, PlanOutcome, ReadOptions, Settings, TableSummary } from "../../pkg/full/spiral_lab.js";

export interface PlannedTable {
  summary: TableSummary;
  plan: Plan;
  /** How each column would be predicted. Known beforehand, so that a new target takes effect at once. */
  tasks: Plan["task"][];
}

export interface TableWorker {
  /** Comes first. Says which sheets a workbook has, and which of them will be read. */
  open(source: File | string, sheet?: string): Promise<{ sheets: string[]; sheet?: string }>;
  /** Comes second, and only once. */
  read(options: ReadOptions, onProgress: (share: number) => void): PlannedTable;
  check(plan: Plan): PlanOutcome;
  /** What `Lab.use_table` needs. */
  pack(plan: Plan, name: string): { examples: Uint8Array; settings: Settings };
}
