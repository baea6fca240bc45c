// Workbooks that spreadsheet programs wrote, and small ones that describe gigabytes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { crc32, deflateRawSync } from "node:zlib";
import { init, read_table, read_workbook } from "spiral-lab";
import { seeded } from "../../bench/lib/random.mjs";

// 512 MB. An engine that asks for more stops with a RuntimeError.
setFlagsFromString("--wasm-max-mem-pages=8192");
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

const xlsxParts = (rows, strings = "") => ({
  "_rels/.rels": `<Relationships><Relationship Id="a" Target="xl/workbook.xml" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>`,
  "xl/workbook.xml": `<workbook><sheets><sheet name="Only" r:id="a"/></sheets></workbook>`,
  "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Target="worksheets/sheet1.xml" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>`,
  "xl/sharedStrings.xml": `<sst>${strings}</sst>`,
  "xl/worksheets/sheet1.xml": `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
});
const xlsx = (...contents) => zip(xlsxParts(...contents));

const odsParts = (rows, manifest = "") => ({
  mimetype: "application/vnd.oasis.opendocument.spreadsheet",
  "META-INF/manifest.xml": `<manifest:manifest>${manifest}</manifest:manifest>`,
  "content.xml": `<table:table table:name="Only">${rows}</table:table>`,
});
const ods = (...contents) => zip(odsParts(...contents));

const repeated = (rows, columns, text) =>
  `<table:table-row table:number-rows-repeated="${rows}"><table:table-cell table:number-columns-repeated="${columns}" ${
    text ? `office:value-type="string"><text:p>${text}</text:p></table:table-cell>` : "/>"
  }</table:table-row>`;

/** Its empty cells take no room in the file, but would in memory. */
const BLANK_ROW = `<table:table-row><table:table-cell table:number-columns-repeated="16000"/><table:table-cell/></table:table-row>`;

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
    [ods(BLANK_ROW.repeat(2000)), /10 million empty cells/],
    [ods("", "<manifest:encryption-data/>"), /password/],
    [xlsx(""), /empty/],
    [zip({ "table.csv": "a,b" }), /not an \.xlsx or \.ods/],
    [fixture("plants.xlsx").subarray(0, 2000), /damaged or cut short/],
    ["a,b", /Uint8Array/],
  ])
    await assert.rejects(read_workbook(bytes), cause);
});

const RICH_XLSX = {
  ...xlsxParts(""),
  "xl/sharedStrings.xml": `<sst count="2" uniqueCount="2"><si><t>size</t></si><si><r><t>kind</t></r></si></sst>`,
  "xl/styles.xml": `<styleSheet><numFmts count="1"><numFmt numFmtId="164" formatCode="[h]:mm"/></numFmts><cellXfs count="3"><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
  "xl/worksheets/sheet1.xml": `<worksheet><dimension ref="A1:C3"/><sheetData><row r="1" spans="1:3"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c></row><row r="2"><c r="A2" s="1"><v>45322.5</v></c><c s="2"><v>1.5</v></c><c t="b"><v>1</v></c></row><row r="3"><c><f t="shared" si="0" ref="A3:C3">A1</f><v>7</v></c></row><row><c><v>8</v></c></row></sheetData><mergeCells count="1"><mergeCell ref="A1:B1"/></mergeCells></worksheet>`,
};
const RICH_ODS = odsParts(
  repeated(2, 3) +
    repeated(2, 2, `a<text:s text:c="2"/>b`) +
    repeated(3, 4) +
    `<table:table-row><table:covered-table-cell table:number-columns-repeated="2"/><table:table-cell table:number-columns-repeated="3"><text:p>a<text:s text:c="2"/></text:p></table:table-cell><table:table-cell office:value-type="float" office:value="1.5" table:formula="of:=1"/></table:table-row>` +
    repeated(2, 2, "c"),
);
const EXTREMES = [
  "0",
  "-1",
  "",
  "16384",
  "1048576",
  "99999999",
  "2147483647",
  "4294967295",
  "1e308",
  "9".repeat(30),
];

test("changed numbers, tags and bytes give sheets or a message, within the memory", async () => {
  const next = seeded(1);
  const below = (count) => Math.floor(next() * count);
  const pick = (items) => items[below(items.length)];
  const changes = [
    [/\d+/g, () => pick(EXTREMES)],
    [/\d+/g, () => pick(EXTREMES)],
    [/(?<=["':])[A-C](?=\d)/g, () => pick(["XFD", "ZZZZZZ", "ZZZZZZZZZZ", ""])],
    [/<[^>]*>/g, (tag) => tag.repeat(pick([0, 2]))],
  ];
  const changed = (text) => {
    const [pattern, replace] = pick(changes);
    return text.replace(pattern, (found) => (next() < 0.06 ? replace(found) : found));
  };
  const withChangedXml = (parts) =>
    zip(
      Object.fromEntries(
        Object.entries(parts).map(([name, text]) => [
          name,
          /sheets\/|shared|styles|content/.test(name) ? changed(text) : text,
        ]),
      ),
    );
  const withChangedBytes = (bytes) =>
    bytes.map((byte) => (next() < 0.002 ? pick([0, 255, below(256)]) : byte));

  const cases = Number(process.env.STRESS_CASES ?? 600);
  let read = 0;
  for (let index = 0; index < cases; index++) {
    const parts = pick([RICH_XLSX, RICH_ODS]);
    const bytes = index % 4 ? withChangedXml(parts) : withChangedBytes(zip(parts));
    await read_workbook(bytes).then(
      () => read++,
      (error) => assert.match(error.message, /workbook/, `case ${index}: ${error}`),
    );
  }
  assert.ok(read > cases / 10 && read < cases, `${read} were read`);
});
