// Holds one table while its preview is open. Ending the worker cancels a read and frees the memory.

import { transfer } from "comlink";
import init, { check_table_size, TableReader } from "../../../pkg/full/spiral_lab.js";
import { serve } from "../../workers/serve.ts";
import type { TableWorker } from "../table-protocol.ts";

let reader: TableReader;

serve<TableWorker>({
  async read(source, options, onProgress) {
    await init();
    const blob = new Blob([source]);
    check_table_size(blob.size);
    reader = new TableReader(await blob.arrayBuffer(), options, (share) => onProgress(share));
    const summary = reader.summary();
    const tasks = summary.columns.map((_, column) => reader.guess(column).task);
    return { summary, plan: reader.guess(), tasks };
  },
  check: (plan) => reader.check(plan),
  pack(plan, name) {
    const examples = reader.examples(plan, name);
    return transfer({ examples, settings: reader.settings(plan) }, [examples.buffer as ArrayBuffer]);
  },
});
