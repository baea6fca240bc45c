// What the page and the table's worker say to each other.

import type {
  Images,
  Origin,
  Plan,
  PlanOutcome,
  PredictedTable,
  ReadOptions,
  Schema,
  Settings,
  TableReader,
  TableSummary,
} from "../../pkg/full/spiral_lab.js";

export type FirstImages = ReturnType<TableReader["first_images"]>;

export interface PlannedTable {
  summary: TableSummary;
  plan: Plan;
  /** How each column would be predicted. Known beforehand, so that a new target takes effect at once. */
  tasks: Plan["task"][];
}

export interface TableWorker {
  /** Comes first. Says which sheets a workbook has, and which of them will be read. */
  open(source: Blob | string, sheet?: string): Promise<{ sheets: string[]; sheet?: string }>;
  /** Comes second, and only once. */
  read(options: ReadOptions, onProgress: (share: number) => void): PlannedTable;
  check(plan: Plan): PlanOutcome;
  /** Empty unless the table holds images. */
  firstImages(plan: Plan): FirstImages;
  images(plan: Plan): Images;
  /** What `Lab.use_table` needs. */
  pack(origin: Origin, name: string): { examples: Uint8Array; settings: Settings };
  /** Whether the table that was read has the columns of this one, but no target. */
  holdsNewRowsFor(schema: Schema): boolean;
  /** Comes second, in place of `read`. */
  predict(saved: Uint8Array, threshold: number | null): PredictedTable & { file: Uint8Array };
}
