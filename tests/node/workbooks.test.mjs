// Workbooks that spreadsheet programs wrote, and small ones that describe gigabytes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { crc32, deflateRawSync } from "node:zlib";
import { init, read_table, read_workbook } from "spiral-lab";

await init();

const fixture = (name) => readFileSync(new URL(`../fixtures/workbooks/${name}`, import.meta.url));
const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);

/** A ZIP archive of these texts by name. Each word below holds two of the format's 16-bit fields, or one of 32. */
function zip(parts) {
  let [files, directory] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [name, text] of Object.entries(parts)) {
    const packed = deflateRawSync(text);
    const sizes = words(crc32(text), packed.length, text.length, name.length);
    const header = Buffer.concat([Buffer.from([20, 0]), words(8 << 16, 0), sizes]);
    const entry = [Buffer.from("PK\x01\x02\x14\0"), header, Buffer.alloc(10), words(files.length)];
    directory = Buffer.concat([directory, ...entry, Buffer.from(name)]);
    files = Buffer.concat([files, Buffer.from("PK\x03\x04"), header, Buffer.from(name), packed]);
  }
  const end = words(0x06054b50, 0, Object.keys(parts).length * 0x10001, directory.length, files.length);
  return Buffer.concat([files, directory, end, Buffer.alloc(2)]);
}

const xlsx = (rows, strings = "") =>
  zip({
    "_rels/.rels": `<Relationships><Relationship Id="a" Target="xl/workbook.xml" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>`,
    "xl/workbook.xml": `<workbook><sheets><sheet name="Only" r:id="a"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Target="worksheets/sheet1.xml" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>`,
    "xl/sharedStrings.xml": `<sst>${strings}</sst>`,
    "xl/worksheets/sheet1.xml": `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
  });

const ods = (rows, manifest = "") =>
  zip({
    mimetype: "application/vnd.oasis.opendocument.spreadsheet",
    "META-INF/manifest.xml": `<manifest:manifest>${manifest}</manifest:manifest>`,
    "content.xml": `<table:table table:name="Only">${rows}</table:table>`,
  });

const repeated = (rows, columns, text) =>
  `<table:table-row table:number-rows-repeated="${rows}"><table:table-cell table:number-columns-repeated="${columns}" ${
    text ? `office:value-type="string"><text:p>${text}</text:p></table:table-cell>` : "/>"
  }</table:table-row>`;

for (const name of ["plants.xlsx", "plants.ods"])
  test(`${name} gives its table, with the sheet's own row numbers`, async () => {
    const sheets = await read_workbook(fixture(name));
    assert.deepEqual(
      sheets.map(({ name, likeliest }) => [name, likeliest]),
      [
        ["About", false],
        ["Plants", true],
      ],
    );
    const table = read_table(sheets[1].text);
    assert.deepEqual(
      table.columns.map(({ label, mean, missing, distinct }) => [label, mean, missing, distinct]),
      [
        ["leaf size", 2.125, 1, 3],
        ["watered at", 12.25, 0, 4],
        ["sown", null, 0, 4],
        ["shade", null, 0, 2],
        ["typed", 2, 0, 2],
        ["kind", null, 0, 2],
      ],
    );
    assert.deepEqual(table.first_rows[0].slice(3), ["TRUE", "1,5", 'fern, "tall"']);
    assert.equal(table.columns[2].unfit, "dates or times");
    assert.deepEqual(table.left_out.find(({ reason }) => reason === "above the table").lines, [2]);
  });

test("the empty million rows that end an .ods sheet do not count", async () => {
  const [sheet] = await read_workbook(ods(repeated(2, 2, "a") + repeated(1_048_574, 16_384)));
  assert.equal(sheet.text, "a\ta\na\ta\n");
});

test("what cannot be read is refused with its cause", async () => {
  const understated = xlsx(" ".repeat(20e6));
  understated.writeUInt32LE(1000, understated.lastIndexOf("PK\x01\x02") + 24);
  for (const [bytes, cause] of [
    [xlsx(" ".repeat(20e6)), /ZIP bomb/],
    [understated, /damaged/],
    [xlsx(`<row><c r="A1"><v>1</v></c><c r="XFD1048576"><v>1</v></c></row>`), /5 million cells.*row 1048576/],
    [xlsx(`<row><c t="s"><v>0</v></c></row>`.repeat(200), `<si><t>${"a".repeat(1e6)}</t></si>`), /128 MB/],
    [ods(repeated(1e6, 90, "a")), /5 million cells/],
    [ods(repeated(1000, 1000, " ".repeat(1000))), /128 MB/],
    [ods("", "<manifest:encryption-data/>"), /password/],
    [xlsx(""), /empty/],
    [zip({ "table.csv": "a,b" }), /not an \.xlsx or \.ods/],
    [fixture("plants.xlsx").subarray(0, 2000), /damaged or cut short/],
    ["a,b", /Uint8Array/],
  ])
    await assert.rejects(read_workbook(bytes), cause);
});
