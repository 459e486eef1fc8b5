import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { readSheet } from "read-excel-file/universal";
import { InputError, isInputError } from "../../common/input-error.ts";
import { looksLikeDate } from "../../common/looks-like-date.ts";
import { grouped } from "../../common/text.ts";
import { LIMITS } from "../limits.ts";
import { checkSize, plainSpacing } from "../parse/decode.ts";
import { tidy } from "../parse/numbers.ts";
import type { Row } from "./table.ts";

const WORKBOOK = "xl/workbook.xml";
const LINKS = "xl/_rels/workbook.xml.rels";

/** The first sheet of an .xlsx file, with each cell as the text that a CSV file would hold. */
export async function firstSheetOf(bytes: Uint8Array, file: string): Promise<Row[]> {
  checkSize(bytes.length, file);
  let sheet: unknown[][];
  try {
    sheet = await readSheet(withFirstSheetOnly(bytes, file).buffer as ArrayBuffer);
  } catch (error) {
    if (isInputError(error)) throw error;
    throw new InputError("This is not an .xlsx workbook, or it is damaged. Save it again, as .xlsx or CSV.", { file });
  }
  let size = 0;
  const textOf = (value: unknown): string => {
    const text = cellText(value);
    size += text.length;
    checkSize(size, file);
    return text && plainSpacing(text).trim();
  };
  return sheet.map((row, at) => ({ line: at + 1, cells: row.map(textOf) })).filter(({ cells }) => cells.some(Boolean));
}

function cellText(value: unknown): string {
  if (value instanceof Date) {
    const day = value.toJSON()?.slice(0, 10) ?? "";
    // One in a far year would pass for a subtraction.
    return looksLikeDate(day) ? day : "#DATE!";
  }
  return String(typeof value === "number" ? tidy(value) : (value ?? ""));
}

/** read-excel-file has no limits of its own, so it gets a workbook that is known to be small. */
function withFirstSheetOnly(bytes: Uint8Array, file: string): Uint8Array {
  let unpacked = 0;
  const unzip = (paths: readonly string[]): Record<string, Uint8Array> => {
    const waiting = new Set(paths);
    return unzipSync(bytes, {
      filter({ name, size, originalSize }) {
        if (!waiting.delete(name)) return false;
        // fflate never gives more bytes than an entry declares.
        unpacked += Math.max(size, originalSize);
        if (unpacked <= LIMITS.unpackedBytes) return true;
        throw new InputError(`A workbook's sheet may unpack to at most ${grouped(LIMITS.unpackedBytes)} bytes.`, {
          file,
        });
      },
    });
  };
  const index = unzip([WORKBOOK, LINKS]);
  const id = attributeOf(tagsIn(index[WORKBOOK], "sheet")[0], "\\w+:id");
  const links = tagsIn(index[LINKS], "Relationship");
  const pathOf = (link = ""): string => `xl/${attributeOf(link, "Target")?.replace(/^\/xl\//, "")}`;
  const sheet = pathOf(links.find((link) => attributeOf(link, "Id") === id));
  const shared = ["sharedStrings", "styles"].map((kind) =>
    pathOf(links.find((link) => attributeOf(link, "Type")?.endsWith(`/${kind}`))),
  );
  const parts = unzip([sheet, ...shared, "xl/sharedStrings.xml", "xl/styles.xml"]);
  const cells = withFaultsAsText(withoutBlanks(strFromU8(parts[sheet])));
  checkExtent(cells, file);
  return zipSync({ ...index, ...parts, [sheet]: strToU8(cells) }, { level: 0 });
}

function tagsIn(xml: Uint8Array, name: string): string[] {
  return strFromU8(xml).match(new RegExp(`<(\\w+:)?${name}\\s[^<>]*`, "g")) ?? [];
}

function attributeOf(tag: string, name: string): string | undefined {
  return new RegExp(`\\s${name}\\s*=\\s*["']([^"']*)`).exec(tag)?.[1];
}

/** Formatting alone can reach a sheet's last row and column. */
function withoutBlanks(xml: string): string {
  return ["c", "row"].reduce(
    (text, tag) => text.replace(new RegExp(`<((?:\\w+:)?${tag})\\s[^<>]*(?:/>|></\\1>)`, "g"), ""),
    xml,
  );
}

/** An error such as #REF!, or a formula that was saved without its value, would read as a blank, and so as a default. */
function withFaultsAsText(xml: string): string {
  const formula =
    /<((?:\w+:)?)c(\s[^<>]*)>\s*<\1f\b[^<>]*(?:\/>|>([^<]*)<\/\1f>)\s*(?:<\1v ?\/>|<\1v><\/\1v>)?<\/\1c>/g;
  return xml
    .replace(formula, (cell, prefix: string, attributes: string, text = "") =>
      attributeOf(attributes, "t") === "str"
        ? cell
        : `<${prefix}c r="${attributeOf(attributes, "r")}" t="str"><${prefix}v>=${text}</${prefix}v></${prefix}c>`,
    )
    .replace(/(<(?:\w+:)?c\s[^<>]*?\bt=["'])e(?=["'])/g, "$1str");
}

/** One cell far out would have all the blanks before it filled in. */
function checkExtent(xml: string, file: string): void {
  for (const [, letters, digits] of xml.matchAll(/(?<!xmlns:)\br\s*=\s*["']([A-Z]*)([^"'<]*)/g)) {
    const column = [...letters.slice(0, 4)].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    if (column <= LIMITS.columns && Number(digits) <= LIMITS.sheetRows) continue;
    const extent = `${LIMITS.columns} columns and ${grouped(LIMITS.sheetRows)} rows`;
    throw new InputError(`A roster's sheet may have at most ${extent}. Clear the cells beyond them.`, { file });
  }
}
