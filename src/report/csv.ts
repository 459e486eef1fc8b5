import Papa from "papaparse";
import type { Plain, PlainRecord } from "../common/plain.ts";
import type { Axis } from "../scenario/scenario.ts";
import type { Csv, CsvValue } from "./report.ts";
import { printable, valueText } from "./words.ts";

const FORMULA = /^\s*[=+\-@]/;

/** Lines of CSV, each with its line end. Text that a spreadsheet would run as a formula gets an apostrophe first. */
export function csvLines(rows: readonly (readonly CsvValue[])[]): string {
  if (rows.length === 0) return "";
  const safe = rows.map((row) => row.map((value) => (typeof value === "string" ? printable(value) : value)));
  return `${Papa.unparse(safe, { newline: "\n", escapeFormulae: FORMULA })}\n`;
}

/** Excel reads UTF-8 only after a byte order mark. Plain ASCII goes without, since some other readers stumble on it. */
export function byteOrderMark(text: string): string {
  return /[^\n -~]/.test(text) ? "\ufeff" : "";
}

export function csvText({ header, rows }: Csv): string {
  const text = csvLines([header, ...rows]);
  return byteOrderMark(text) + text;
}

function paramValue(value: Plain | undefined): CsvValue {
  return typeof value === "object" ? valueText(value) : value;
}

/** One value for each axis, to go under a header of the axes' paths. */
export function paramValues(axes: readonly Axis[], params: PlainRecord): CsvValue[] {
  return axes.map(({ path }) => paramValue(params[path]));
}
