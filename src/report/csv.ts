import Papa from "papaparse";
import { looksLikeDate } from "../common/looks-like-date.ts";
import { type Pieces, whole } from "../common/pieces.ts";
import type { PlainRecord } from "../common/plain.ts";
import type { Axis } from "../scenario/scenario.ts";
import type { Csv, CsvValue } from "./report.ts";
import { oneLine, valueText } from "./words.ts";

const FORMULA = /^\s*[=+\-@]/;
/** What a spreadsheet takes for a date without its year (1-2, 3/4), a time (2:1) or a number (007). */
const CONVERTED = /^(\d{1,4} ?[-/:] ?\d{1,4}(:\d\d?)?|\d\d?(:\d\d)? ?[ap]m|0\d+)$/i;

function asText(value: string): string {
  const text = oneLine(value);
  return CONVERTED.test(text) || looksLikeDate(text) ? `'${text}` : text;
}

/** Lines of CSV, each with its line end. Text that a spreadsheet would run or convert gets an apostrophe first. */
export function csvLines(rows: readonly (readonly CsvValue[])[]): string {
  if (rows.length === 0) return "";
  const safe = rows.map((row) => row.map((value) => (typeof value === "string" ? asText(value) : value)));
  return `${Papa.unparse(safe, { newline: "\n", escapeFormulae: FORMULA })}\n`;
}

/** Excel reads UTF-8 only after a byte order mark. Plain ASCII goes without, since some other readers stumble on it. */
function byteOrderMark(text: string): string {
  return /[^\n -~]/.test(text) ? "\ufeff" : "";
}

function markFor(rows: Csv["rows"]): string {
  for (const row of rows) {
    const mark =
      row.some((value) => typeof value === "string" && byteOrderMark(value)) && byteOrderMark(csvLines([row]));
    if (mark) return mark;
  }
  return "";
}

const ROWS_IN_A_PIECE = 1000;

/** It goes through the rows twice, as the byte order mark comes first. */
export function csvPieces({ header, rows }: Csv): Pieces {
  return function* () {
    yield markFor([header]) || markFor(rows);
    let piece: (readonly CsvValue[])[] = [header];
    for (const row of rows) {
      if (piece.push(row) < ROWS_IN_A_PIECE) continue;
      yield csvLines(piece);
      piece = [];
    }
    yield csvLines(piece);
  };
}

export function csvText(csv: Csv): string {
  return whole(csvPieces(csv));
}

/** Values such as `-10F` are text, so their numbers get a column of their own. */
function needsNumbers({ values, numbers }: Axis): boolean {
  return numbers !== undefined && values.some((value) => typeof value !== "number");
}

/** The columns that say which cell a row is of. */
export function paramHeader(axes: readonly Axis[]): string[] {
  return axes.flatMap((axis) =>
    needsNumbers(axis) ? [axis.path, `${axis.path}.${axis.unit?.replace("°", "") ?? "number"}`] : [axis.path],
  );
}

export function paramValues(axes: readonly Axis[], params: PlainRecord): CsvValue[] {
  return axes.flatMap((axis) => {
    const value = params[axis.path];
    const plain = typeof value === "object" ? valueText(value) : value;
    return needsNumbers(axis) ? [plain, axis.numbers?.[axis.values.indexOf(value)]] : [plain];
  });
}

/** What one sample job gave. */
interface TrialRows {
  readonly params: PlainRecord;
  /** The number of the first row's trial as users count, from 1. */
  readonly firstTrial: number;
  /** The metric of each place in a row: the keys of the job's tallies. */
  readonly metrics: readonly string[];
  readonly rows: readonly (readonly (number | null)[])[];
}

interface TrialsCsv {
  readonly header: string;
  lines(batch: TrialRows): string;
}

/** `trials.csv`, a piece at a time. `metrics` are the ids of all cells together; a cell leaves blank those that it lacks. */
export function trialsCsv(axes: readonly Axis[], metrics: readonly string[]): TrialsCsv {
  const header = csvLines([[...paramHeader(axes), "trial", ...metrics]]);
  const laterText = JSON.stringify(axes.map(({ values }) => values));
  return {
    header: byteOrderMark(header + laterText) + header,
    lines(batch: TrialRows): string {
      const params = paramValues(axes, batch.params);
      const places = metrics.map((id) => batch.metrics.indexOf(id));
      return csvLines(batch.rows.map((row, i) => [...params, batch.firstTrial + i, ...places.map((at) => row[at])]));
    },
  };
}
