import { strToU8, zipSync } from "fflate";
import { writeXlsx } from "hucre";
import { expect, test } from "vitest";
import { loadScenario } from "../../src/node/load-scenario.ts";
import { openScenario } from "../../src/scenario/parse-scenario.ts";
import { game, read } from "./support.ts";

const TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const text = (at, value) => `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
const sheetOf = (rows) => `<worksheet><sheetData>${rows}</sheetData></worksheet>`;

/** The first sheet is stored second, as after dragging its tab. Style 1 is a date's. */
function workbook(rows, other = "") {
  const links = [
    ["worksheet", "worksheets/sheet1.xml"],
    ["worksheet", "/xl/worksheets/sheet2.xml"],
    ["styles", "styles.xml"],
    ["sharedStrings", "sharedStrings.xml"],
  ].map(([type, target], at) => `<Relationship Id="r${at}" Type="${TYPES}/${type}" Target="${target}"/>`);
  const parts = {
    "[Content_Types].xml": "<Types/>",
    "_rels/.rels": `<Relationships><Relationship Id="r" Type="${TYPES}/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
    "xl/workbook.xml": `<workbook xmlns:r="${TYPES}"><sheets><sheet name="Party" r:id="r1"/><sheet name="Loot" r:id="r0"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${links.join("")}</Relationships>`,
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    "xl/sharedStrings.xml": `<sst><si><t>name</t></si><si><t>${"x".repeat(30_000)}</t></si></sst>`,
    "xl/worksheets/sheet1.xml": sheetOf(other),
    "xl/worksheets/sheet2.xml": sheetOf(`<row r="2"><c r="A2" t="s"><v>0</v></c>${text("B2", "HP")}</row>${rows}`),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])), { level: 1 });
}

const ann = (cell) => `<row r="3">${text("A3", "Ann")}${cell}</row>`;
const open = (bytes, more = "") =>
  openScenario(`roster: { file: p.xlsx, ${more} }`, { file: "s.yaml", rulesets: [game], readFile: () => bytes });

test.each([
  ["a number", '<c r="B3"><v>1248</v></c>', "1248"],
  ["a formula", '<c r="B3"><f>1.1*100</f><v>110.00000000000001</v></c>', "110"],
  ["dice", text("B3", "100+1d20"), "100+1d20"],
  ["formatting far out", '<c r="B3"><v>5</v></c><c r="XFD3" s="1"/>', "5"],
])("%s reads as in a CSV file", async (_, cell, typed) => {
  const bytes = workbook(`${ann(cell)}<row r="1048576" s="1"/>`, `<row r="50">${text("C50", "gold")}</row>`);
  const csv = read("roster: p.csv", { files: { "p.csv": `name,hea\nAnn,${typed}` } });
  expect((await open(bytes)).document).toEqual(csv.document);
});

test.each([
  ["a date", ann('<c r="B3" s="1"><v>46030</v></c>'), /^p\.xlsx:3: .*"2026-01-08".*a date/],
  ["a time", ann('<c r="B3" s="1"><v>0.05</v></c>'), /a date/],
  ["a date in a far year", ann('<c r="B3" s="1"><v>500000</v></c>'), /#DATE!/],
  ["an error", ann('<c r="B3" t="e"><f>1/0</f><v>#DIV/0!</v></c>'), /^p\.xlsx:3: .*spreadsheet's error/],
  ["a formula without its value", ann('<c r="B3"><f>B1*2</f><v></v></c>'), /^p\.xlsx:3: .*"=B1\*2".*formula/],
  ["a cell far to the right", ann(text("XFD3", "x")), /at most 200 columns/],
  ["a cell far down", `<row r="20000">${text("A20000", "x")}</row>`, /10,000 rows/],
  [
    "one long text many times",
    Array.from({ length: 40 }, (_, at) => `<row r="${at + 3}"><c r="A${at + 3}" t="s"><v>1</v></c></row>`).join(""),
    /1,000,000 bytes/,
  ],
])("%s is refused", async (_, rows, message) => {
  await expect(open(workbook(rows))).rejects.toThrow(message);
});

test("a workbook that unpacks to too much is refused before it is unpacked", async () => {
  const bytes = workbook(" ".repeat(20_000_000));
  await expect(open(bytes)).rejects.toThrow(/unpack to at most 20,000,000 bytes/);
});

test.each([[workbook(ann("")).slice(0, 300)], [zipSync({ "content.xml": strToU8("<a/>") })]])(
  "another archive, or half of one, is refused",
  async (bytes) => {
    await expect(open(bytes)).rejects.toThrow(/^p\.xlsx: This is no \.xlsx or \.ods workbook/);
  },
);

test("a workbook from a spreadsheet library reads the same as its CSV file", async () => {
  const [sheet, csv] = await Promise.all(
    ["xlsx", "csv"].map((kind) => loadScenario({ text: `roster: test/fixtures/real-files/party.${kind}` })),
  );
  expect([sheet.document, sheet.warnings]).toEqual([csv.document, []]);
});

const sheet = (name, hea, more = {}) => ({
  name,
  rows: [
    ["name", "hea"],
    ["Ann", hea],
  ],
  ...more,
});
const healthIn = async (sheets, more?) =>
  (await open(await writeXlsx({ sheets }), more)).cells[0].setup.characters[0].sheet.hea;

test("the one visible sheet of characters is read", async () => {
  const notes = { name: "Notes", rows: [["Read me first"]] };
  expect(await healthIn([sheet("Old", 1, { hidden: true }), notes, sheet("New", 90)])).toBe(90);
});

test("several sheets of characters are named, and one can be picked", async () => {
  const sheets = [sheet("Party", 80), sheet("Monsters", 90)];
  await expect(healthIn(sheets)).rejects.toThrow(/"Party" and "Monsters" all hold characters/);
  expect(await healthIn(sheets, "sheet: monsters")).toBe(90);
});

test("a hidden row is refused by its line", async () => {
  const rowDefs = new Map([[1, { hidden: true }]]);
  await expect(healthIn([sheet("Party", 80, { rowDefs })])).rejects.toThrow(/^p\.xlsx:2: .*"Ann" is hidden/);
});

test.each(["xlsx", "ods"])("LibreOffice's .%s with merged cells and formulas filled down is read", async (kind) => {
  const { cells } = await loadScenario({ text: `roster: test/fixtures/real-files/merged.${kind}` });
  expect(cells[0].setup.characters.map(({ id, side, sheet }) => [id, side, sheet.hea, sheet.def])).toEqual([
    ["aiko", "party", 120, 12],
    ["goro", "party", 120, 12],
    ["ronin", "foes", 200, 20],
  ]);
});
