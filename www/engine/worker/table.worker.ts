// Holds one table while its preview is open. Ending the worker cancels a read and frees the memory.

import { transfer } from "comlink";
import { read_workbook } from "../../../js/workbook.js";
import init, { check_table_size, TableReader, Trainer } from "../../../pkg/full/spiral_lab.js";
import { buffersIn, serve } from "../../workers/serve.ts";
import type { TableWorker } from "../table-protocol.ts";

let content: ArrayBuffer | string;
let reader: TableReader;

serve<TableWorker>({
  async open(source, wanted) {
    await init();
    const blob = new Blob([source]);
    check_table_size(blob.size);
    content = await blob.arrayBuffer();
    // Every workbook is a ZIP archive.
    if ((await blob.slice(0, 4).text()) !== "PK\x03\x04") return { sheets: [] };
    const sheets = await read_workbook(content);
    const sheet = sheets.find(({ name, likeliest }) => (wanted ? name === wanted : likeliest)) ?? sheets[0];
    content = sheet.text;
    return { sheets: sheets.map(({ name }) => name), sheet: sheet.name };
  },
  read(options, onProgress) {
    reader = new TableReader(content, options, (share) => onProgress(share));
    content = "";
    const summary = reader.summary();
    const tasks = summary.columns.map((_, column) => reader.guess(column).task);
    return { summary, plan: reader.guess(), tasks };
  },
  check: (plan) => reader.check(plan),
  firstImages: ({ target, task }) => (task === "class" ? reader.first_images(target) : []),
  images({ target }) {
    const images = reader.images(target);
    return transfer(images, buffersIn(images));
  },
  pack(origin, name) {
    const examples = reader.examples(origin.plan, name, origin);
    return transfer({ examples, settings: reader.settings(origin.plan) }, [examples.buffer as ArrayBuffer]);
  },
  holdsNewRowsFor: (schema) => reader.holds_new_rows_for(schema),
  predict: (saved, threshold) => Trainer.load(saved).predict_table(content, threshold),
});
