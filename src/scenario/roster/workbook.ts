import { strFromU8, unzipSync, zipSync } from "fflate";
import type { Sheet } from "hucre";
import { readOds } from "hucre/ods";
import { readXlsx } from "hucre/xlsx";
import { InputError, isInputError } from "../../common/input-error.ts";
import { looksLikeDate } from "../../common/looks-like-date.ts";
import { grouped } from "../../common/text.ts";
import { LIMITS } from "../limits.ts";
import { checkSize, plainSpacing } from "../parse/decode.ts";
import { tidy } from "../parse/numbers.ts";
import type { RosterSheet, Row } from "./table.ts";

/** The reader of .ods files does not say what is hidden. */
const HIDDEN_IN_ODS = /table:display="false"|<table:table-row [^>]*table:visibility="(collapse|filter)"/;

/** The visible sheets of an .xlsx or .ods file, with each cell as the text that a CSV file would hold. */
export async function sheetsOf(bytes: Uint8Array, file: string): Promise<RosterSheet[]> {
  checkSize(bytes.length, file);
  let sheets: Sheet[];
  try {
    const parts = unpacked(bytes, file);
    const content = parts["content.xml"];
    if (content && HIDDEN_IN_ODS.test(strFromU8(content)))
      throw new InputError("This workbook has hidden sheets or rows. Show them, or save it as .xlsx.", { file });
    ({ sheets } = await (content ? readOds : readXlsx)(zipSync(parts, { level: 0 })));
  } catch (error) {
    if (isInputError(error)) throw error;
    const problem = "This is no .xlsx or .ods workbook, or it is damaged or too large.";
    throw new InputError(`${problem} Save it again, as .xlsx or as CSV.`, { file });
  }
  let size = 0;
  const textOf = (value: unknown): string => {
    const text = cellText(value);
    size += text.length;
    checkSize(size, file);
    return text && plainSpacing(text).trim();
  };
  return sheets
    .filter(({ hidden, veryHidden }) => !hidden && !veryHidden)
    .map((sheet) => ({ name: sheet.name, rows: rowsOf(sheet, textOf, file) }));
}

/** The reader's own limits are gigabytes, so it gets a workbook that is known to be small. */
function unpacked(bytes: Uint8Array, file: string): Record<string, Uint8Array> {
  let total = 0;
  return unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      if (!/\.(xml|rels)$|^mimetype$/.test(name)) return false;
      // fflate never gives more bytes than an entry declares.
      total += Math.max(size, originalSize);
      if (total <= LIMITS.unpackedBytes) return true;
      throw new InputError(`A workbook may unpack to at most ${grouped(LIMITS.unpackedBytes)} bytes.`, { file });
    },
  });
}

function cellText(value: unknown): string {
  if (value instanceof Date) {
    const day = value.toJSON()?.slice(0, 10) ?? "";
    // One in a far year would pass for a subtraction.
    return looksLikeDate(day) ? day : "#DATE!";
  }
  return String(typeof value === "number" ? tidy(value) : (value ?? ""));
}

function rowsOf({ rows, cells, merges = [], rowDefs }: Sheet, textOf: (value: unknown) => string, file: string): Row[] {
  const isFilled = (value: unknown): boolean => value !== null && value !== "";
  const height = rows.findLastIndex((row) => row.some(isFilled)) + 1;
  const width = rows.reduce((most, row) => Math.max(most, row.findLastIndex(isFilled) + 1), 0);
  if (height > LIMITS.sheetRows || width > LIMITS.columns) {
    const extent = `${LIMITS.columns} columns and ${grouped(LIMITS.sheetRows)} rows`;
    throw new InputError(`A roster's sheet may have at most ${extent}. Clear the cells beyond them.`, { file });
  }
  const texts = rows.slice(0, height).map((row, y) =>
    Array.from({ length: width }, (_, x) => {
      // A formula that was saved without its value would read as a blank, and so as a default.
      const formula = (row[x] ?? null) === null && cells?.get(`${y},${x}`)?.formula;
      return textOf(formula ? `=${formula}` : row[x]);
    }),
  );
  for (const { startRow, endRow, startCol, endCol } of merges) {
    const text = texts[startRow]?.[startCol];
    // Text that spans columns is a title or a heading, and is no value of each.
    const lastColumn = /^\d/.test(text ?? "") ? Math.min(endCol, width - 1) : startCol;
    for (const row of text ? texts.slice(startRow, endRow + 1) : []) row.fill(text, startCol, lastColumn + 1);
  }
  const all = texts.map((row, y) => ({ line: y + 1, cells: row, isHidden: rowDefs?.get(y)?.hidden }));
  return all.filter((row) => row.cells.some(Boolean));
}
