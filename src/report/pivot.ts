import { formatNumber } from "./format.ts";
import type { Csv, CsvValue, Table, TableCell } from "./report.ts";
import { positionsOf, spread } from "./words.ts";

/** The rows, or the columns, of a pivot table. */
export interface PivotAxis {
  readonly label: string;
  readonly names: readonly string[];
  /** The position of a value that is shown even when others are left out. */
  readonly featured?: number;
}

/** A rows-by-columns table. An entry is worked out only when it is shown, so a large one costs little. */
export interface Pivot {
  /** What the entries are, such as "Kanuki wins". */
  readonly subject: string;
  readonly down: PivotAxis;
  readonly across: PivotAxis;
  /** An entry as a reader sees it. */
  text(row: number, column: number): TableCell;
  /** The same entry, unrounded, for the CSV file. */
  value(row: number, column: number): CsvValue;
}

export const PIVOT_FILE = "table.csv";
const MOST_ROWS = 30;
const MOST_COLUMNS = 10;

function shownOf({ names, featured }: PivotAxis, most: number): number[] {
  return spread(positionsOf(names), most, featured);
}

/** For a page. Of too many rows or columns it shows an even spread, and says so. */
export function pivotTable({ subject, down, across, text }: Pivot): Table {
  const [rows, columns] = [shownOf(down, MOST_ROWS), shownOf(across, MOST_COLUMNS)];
  const isCut = rows.length < down.names.length || columns.length < across.names.length;
  const whole = `${formatNumber(down.names.length)} by ${formatNumber(across.names.length)}`;
  return {
    type: "table",
    title: `${subject}, by ${down.label} (down) and ${across.label} (across)`,
    columns: [{ title: "" }, ...columns.map((column) => ({ title: across.names[column], numeric: true }))],
    rows: rows.map((row) => [down.names[row], ...columns.map((column) => text(row, column))]),
    notes: isCut ? [`This is ${rows.length} by ${columns.length} of ${whole}; ${PIVOT_FILE} has them all.`] : [],
  };
}

/** Every entry. The corner says what the entries, the rows and the columns are. */
export function pivotCsv({ subject, down, across, value }: Pivot): Csv {
  return {
    header: [`${subject}: ${down.label} \\ ${across.label}`, ...across.names],
    rows: down.names.map((name, row) => [name, ...across.names.map((_, column) => value(row, column))]),
  };
}
