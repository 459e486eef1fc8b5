import { LIMITS } from "../limits.ts";

export interface Row {
  readonly line: number;
  /** Without padding. */
  readonly cells: readonly string[];
  /** Each cell's own line, where the file has a column for each character. */
  readonly lines?: readonly number[];
  readonly isHidden?: boolean;
}

export interface RosterSheet {
  readonly name: string;
  readonly rows: readonly Row[];
}

/** A CSV file's text or bytes, or a workbook's visible sheets. */
export type RosterSource = string | Uint8Array | { readonly sheets: readonly RosterSheet[] };

export interface RosterTable {
  readonly header: Row;
  readonly rows: readonly Row[];
}

/**
 * How much some cells look like a header: the number of keys among them if one is `name`, less than 1 if another word
 * stands in for it (a side, too, may be called "heroes"), and else 0.
 */
export type HeaderMerit = (cells: readonly string[]) => number;

/** The merit of a name and one more key. */
export const SURE_HEADER = 2;
/** How many rows down a header is looked for. */
export const HEADER_ROWS = 100;

/** The header and a row for each character, without rules or the header again. There is none without a header. */
export function tableOf(all: readonly Row[], merit: HeaderMerit): RosterTable | undefined {
  const rows = all.filter(({ cells }) => !cells.every((cell) => /^[-:= ]*$/.test(cell)));
  const merits = rows.slice(0, HEADER_ROWS).map(({ cells }) => merit(cells));
  const best = Math.max(0, ...merits);
  const turned = best < SURE_HEADER ? transposed(rows, merit) : undefined;
  if (turned !== undefined || best === 0) return turned;
  const [header, ...rest] = rows.slice(merits.indexOf(best));
  return { header, rows: rest.filter(({ cells }) => !header.cells.every((cell, at) => cell === cells[at])) };
}

/** The table turned round, if its first column is the header. The names' row may have any label, or none. */
function transposed(all: readonly Row[], merit: HeaderMerit): RosterTable | undefined {
  const rows = all.filter(({ cells }) => cells.slice(1).some(Boolean));
  if (rows.length < 2 || rows.length > LIMITS.columns) return undefined;
  const given = rows.map(({ cells }) => cells[0]);
  const isCorner = merit(given) < 1 && merit(["name", given[0]]) < SURE_HEADER;
  const labels = isCorner ? ["name", ...given.slice(1)] : given;
  // More than a character who happens to be called Ki.
  if (merit(labels) < Math.min(SURE_HEADER + 1, Math.max(SURE_HEADER, labels.length - 1))) return undefined;
  const [{ line }] = rows;
  const isHidden = rows.some((row) => row.isHidden);
  const lines = rows.map((row) => row.line);
  // One past the limit is enough to be refused.
  const width = Math.min(LIMITS.characters + 1, Math.max(...rows.map(({ cells }) => cells.findLastIndex(Boolean))));
  const columns = Array.from({ length: width }, (_, at) => rows.map(({ cells }) => cells[at + 1] ?? ""));
  return {
    header: { line, cells: labels },
    rows: columns.filter((cells) => cells.some(Boolean)).map((cells) => ({ line, cells, lines, isHidden })),
  };
}
