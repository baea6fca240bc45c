import { tableOrigin } from "../../state/tables.ts";
import { BUILT_IN_TABLES } from "../../tables/index.ts";

/** Who made the table on show, if it is a built-in one. */
export const tableCredit = (): string | undefined =>
  BUILT_IN_TABLES[tableOrigin.value?.built_in ?? ""]?.credit;
