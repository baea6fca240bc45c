// What the page and the table's worker say to each other.

import type { Plan, PlanOutcome, ReadOptions, Settings, TableSummary } from "../../pkg/full/spiral_lab.js";

export interface TableWorker {
  /** Comes first, and only once. */
  read(
    source: File | string,
    options: ReadOptions,
    onProgress: (share: number) => void,
  ): Promise<TableSummary>;
  guess(target?: number): Plan;
  check(plan: Plan): PlanOutcome;
  /** What `Lab.use_table` needs. */
  pack(plan: Plan, name: string): { examples: Uint8Array; settings: Settings };
}
