// Workbooks have an engine of their own, which is loaded when the first one is read.

import load, { read_sheets } from "../pkg/workbook/spiral_workbook.js";

/** @type {Promise<unknown> | undefined} */
let loading;

/** @type {typeof import("./types.js").read_workbook} */
export async function read_workbook(bytes, source) {
  if (!(bytes instanceof Uint8Array || bytes instanceof ArrayBuffer))
    throw new Error("bytes: must be a Uint8Array or an ArrayBuffer");
  loading ??= load(source === undefined ? undefined : { module_or_path: source }).catch((cause) => {
    loading = undefined;
    throw new Error("The part that reads workbooks could not be loaded. Check the connection.", { cause });
  });
  await loading;
  return read_sheets(new Uint8Array(bytes)).map((sheet) => {
    const { name, text, likeliest } = sheet;
    sheet.free();
    return { name, text, likeliest };
  });
}
