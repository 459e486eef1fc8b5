import { sum } from "simple-statistics";
import { describePlace, InputError, type Place } from "../../common/input-error.ts";
import type { PlainRecord } from "../../common/plain.ts";
import { own } from "../../common/plain.ts";
import { suggest } from "../../common/suggest.ts";
import { listOf, quote } from "../../common/text.ts";
import { maximumKeyOf } from "../../engine/api/field.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import { attributesRead } from "../../engine/compile/program.ts";
import { writtenAt } from "../change-scenario.ts";
import { LIMITS } from "../limits.ts";
import { merge, put } from "../merge/merge.ts";
import { Mistakes } from "../mistakes.ts";
import { decode } from "../parse/decode.ts";
import { findKey, suggestKey } from "../parse/keys.ts";
import { entriesOf, type LocatedNode, toPlain, withValue } from "../parse/located-node.ts";
import { claimId, cleanText, findWord, toId } from "../parse/names.ts";
import type { Scenario } from "../scenario.ts";
import { type Schema, schemaOfRuleset } from "../schema/schema.ts";
import { checkHeadcount } from "../validate/read-section.ts";
import { readValue } from "../validate/read-value.ts";
import { outOf, readCell, withDecimalPoint, withoutBrackets } from "./cells.ts";
import type { UnreadColumn } from "./columns.ts";
import { type Column, columnsOf, headerMerit, mappingAdvice, SKIP } from "./columns.ts";
import { csvRows } from "./csv.ts";
import type { RosterSource } from "./table.ts";
import { type RosterTable, type Row, SURE_HEADER, tableOf } from "./table.ts";

// A table with one character a row. No row is ever left out: one that may be something else is refused by its line.

export interface Roster {
  /** In row order, each as an item of a scenario's `characters` list: `{ name, ... }`. */
  readonly characters: readonly PlainRecord[];
  /** The columns that no rule reads, and the place of their header. */
  readonly unread: readonly UnreadColumn[];
  readonly place: Place;
}

/** What a scenario may say beside a roster's file. */
export interface RosterOptions {
  readonly file: string;
  readonly side?: LocatedNode;
  readonly sheet?: string;
  readonly encoding?: string;
  /** Headers, each with the key that it means, or with `skip`. */
  readonly columns?: ReadonlyMap<string, LocatedNode>;
}

const ZIP_SIGNATURE = "80,75,3,4";
const OLD_EXCEL_SIGNATURE = "208,207,17,224";
const SAVING_ADVICE =
  'Save it as "CSV UTF-8" or .xlsx, or give encoding beside the roster\'s file, such as windows-1252';
const SUMMARY =
  /^(?:(?:\S+ )?(?:grand |sub[ -]?)?totals?(?: for .*| \(.*)?|sums?|averages?|avg|mean|median|gesamt\w*|(?:zwischen)?summe|mittelwert|somme|moyenne|suma|promedio|totaa?le?|итого|всего|合計|小計|平均)[.:]?$/i;

/** A roster's file, ready for `readRoster`. A workbook is told by its bytes, and only then is its reader loaded. */
export async function unpackRoster(source: RosterSource, file: string): Promise<RosterSource> {
  const signature = source instanceof Uint8Array ? source.subarray(0, 4).join() : "";
  if (signature === OLD_EXCEL_SIGNATURE)
    throw new InputError("This is an old .xls workbook, or one with a password. Save it as a plain .xlsx file.", {
      file,
    });
  if (signature !== ZIP_SIGNATURE) return source;
  return { sheets: await (await import("./workbook.ts")).sheetsOf(source as Uint8Array, file) };
}

/** A character has a `side` only if its row gives one. */
export function parseRoster(source: RosterSource, { file, ruleset }: { file: string; ruleset: AnyRuleset }): Roster {
  return readRoster(source, { file }, schemaOfRuleset(ruleset));
}

/** A roster, and the scenario file that would say the same. */
export function rosterLayer(
  source: RosterSource,
  options: RosterOptions,
  schema: Schema,
): Roster & { readonly node: LocatedNode } {
  const place = { file: options.file };
  const usual = { value: new Map([["side", options.side ?? { value: "party", place }]]), place };
  const roster = readRoster(source, options, schema);
  const characters = [...roster.rows].map(([name, node]) => {
    return [name, withValue(node, merge(schema.character, usual, node, schema).value)] as const;
  });
  return { ...roster, node: { value: new Map([["characters", { value: new Map(characters), place }]]), place } };
}

function readTable(
  source: RosterSource,
  options: RosterOptions,
  schema: Schema,
): RosterTable & { hasSemicolons?: boolean } {
  const { file, sheet, encoding, columns = new Map<string, LocatedNode>() } = options;
  const renamed = (cells: readonly string[]): string[] =>
    cells.map((cell) => String(columns.get(findWord(cell, [...columns.keys()]) ?? "")?.value ?? cell));
  const merit = (cells: readonly string[]): number => headerMerit(renamed(cells), schema);
  let tables: (RosterTable & { name?: string; hasSemicolons?: boolean })[];
  if (typeof source === "object" && "sheets" in source) {
    const names = source.sheets.map(({ name }) => name);
    const wanted = sheet === undefined ? undefined : findWord(sheet, names);
    if (sheet !== undefined && wanted === undefined)
      throw new InputError(`This workbook shows no sheet ${quote(sheet)}. ${suggest(sheet, names)}`, { file });
    tables = source.sheets.flatMap(({ name, rows }) => {
      const table = name === (wanted ?? name) ? tableOf(rows, merit) : undefined;
      return table ? { ...table, name } : [];
    });
    // A list of players or of sessions has a column of names too, and nothing of a sheet.
    const sure = tables.filter(({ header, rows }) => merit(header.cells) >= SURE_HEADER && rows.length > 0);
    if (sure.length > 0) tables = sure;
  } else {
    const text = decode(source, file, encoding, SAVING_ADVICE);
    if (text.trim() === "") throw new InputError("The roster is empty.", { file });
    const { rows, delimiter } = csvRows(text, file, merit);
    tables = [tableOf(rows, merit) ?? []].flat().map((table) => ({ ...table, hasSemicolons: delimiter === ";" }));
  }
  // Nothing of the file is quoted: it may be no roster at all, but a secret.
  if (tables.length === 0) throw new InputError("A roster needs a header row with a column called name.", { file });
  if (tables.length > 1) {
    const names = tables.map(({ name = "" }) => quote(name));
    const advice = `Say which is meant, as in roster: { file: …, sheet: ${names[0]} }, or list one such entry for each.`;
    throw new InputError(`The sheets ${listOf(names, "and")} all hold characters. ${advice}`, { file });
  }
  const [table] = tables;
  for (const [header, { value, place }] of columns) {
    const key = String(value).split(".")[0];
    if (!findWord(header, table.header.cells))
      throw new InputError(`The roster has no column ${quote(header)}. ${suggest(header, table.header.cells)}`, place);
    if (value !== SKIP && !findKey(key, schema.character.fields))
      throw new InputError(`A character has no key ${quote(key)}. ${suggestKey(key, schema.character.fields)}`, place);
  }
  return { ...table, header: { ...table.header, cells: renamed(table.header.cells) } };
}

function readRoster(
  source: RosterSource,
  options: RosterOptions,
  schema: Schema,
): Roster & { rows: Map<string, LocatedNode> } {
  const { file } = options;
  const { header, rows: all, hasSemicolons } = readTable(source, options, schema);
  const top = { file, line: header.line };
  // Formulas that were filled down past the last character leave zeros and errors.
  const rows = all.filter(({ cells }) => !cells.every((cell) => /^(0|#[A-Z/0]+[!?]?|)$/.test(cell)));
  const { columns, unread } = columnsOf(header, rows, top, schema);
  checkHeadcount(rows.length, { place: { file, line: rows[LIMITS.characters]?.line } });
  const [nameAt, sideAt] = ["name", "side"].map((key) => columns.findIndex((column) => column?.keys[0] === key));
  const hasSides = options.side === undefined && rows.some(({ cells }) => cells[sideAt]);
  const mistakes = new Mistakes();
  const taken = new Map<string, string>();
  const nodes = new Map<string, LocatedNode>();
  for (const [at, row] of rows.entries()) {
    mistakes.attempt(() => {
      const { cells, line, isHidden } = row;
      const place = { file, line };
      const refuse = (fault: string, advice: string): never => {
        throw new InputError(
          `${cells[nameAt] ? `The row ${quote(cells[nameAt])}` : "This row"} ${fault}. ${advice}.`,
          place,
        );
      };
      const isAlone = columns.filter(Boolean).length > 1 && cells.filter(Boolean).length === 1;
      if (isHidden) refuse("is hidden", "Show it if it takes part, or else delete it");
      if (isAlone) refuse("may be a heading or a remark", "Remove it, or give the character a side or a figure");
      if (SUMMARY.test(cells[nameAt] ?? "") || (!cells[sideAt] && addsUp(row, rows.slice(0, at), columns)))
        refuse("may be a total", "Remove it, or give the character a side and a name of its own");
      checkWidth(row, header, rows, columns, refuse);
      if (!cells[nameAt]) refuse("has no name", "Give it one, or remove the row");
      if (hasSides && !cells[sideAt]) refuse("has no side, though others do", "Give it one");
      const name = cleanText(cells[nameAt], "The name", place);
      claimId(name, taken, "characters", place);
      nodes.set(name, readRow(name, row, columns, { file, schema, hasSemicolons }));
    });
  }
  mistakes.throwAny();
  if (nodes.size === 0) throw new InputError("The roster has no characters under its header.", top);
  const characters = [...nodes].map(([name, node]) => ({ name, ...(toPlain(node) as PlainRecord) }));
  return { characters, unread, place: top, rows: nodes };
}

/** Whether a row's figures, two or more, are the sums of the two or more rows above it. */
function addsUp({ cells }: Row, above: readonly Row[], columns: readonly (Column | undefined)[]): boolean {
  const filled = [...columns.keys()].filter((at) => columns[at] && Number(cells[at]));
  const isSum = (at: number): boolean => Number(cells[at]) === sum(above.map((row) => Number(row.cells[at]) || 0));
  return above.length > 1 && filled.length > 1 && filled.every(isSum);
}

/** A stray delimiter at the end is harmless, but a missing cell or an unquoted 1,248 shifts all that follows it. */
function checkWidth(
  { cells }: Row,
  header: Row,
  rows: readonly Row[],
  columns: readonly (Column | undefined)[],
  refuse: (fault: string, advice: string) => never,
): void {
  const width = header.cells.length;
  const fault = `has ${cells.length} cells, but the header has ${width}`;
  const lacksOnlyNotes = cells.length > columns.findLastIndex(Boolean) && cells[cells.length - 1] !== "";
  if (cells.length <= header.cells.findLastIndex(Boolean) && !lacksOnlyNotes)
    refuse(fault, "Give it an empty cell for each blank, so that each value is in its own column");
  if (cells.length <= width) return;
  const isHabit = rows.length > 1 && rows.every((other) => other.cells.length === cells.length);
  const mayBeSplit = cells.some((cell, at) => /^\d{3}$/.test(cell) && /^\d{1,3}$/.test(cells[at - 1] ?? ""));
  if (cells.slice(width).some(Boolean) || (mayBeSplit && !isHabit))
    refuse(fault, 'Put quotes round a cell that holds the delimiter, such as "1,248"');
}

function readRow(
  name: string,
  { cells, line, lines }: Row,
  columns: readonly (Column | undefined)[],
  { file, schema, hasSemicolons }: { file: string; schema: Schema; hasSemicolons?: boolean },
): LocatedNode {
  let node: LocatedNode = { value: new Map(), place: { file, line } };
  for (const [at, column] of columns.entries()) {
    if (column === undefined || column.keys[0] === "name" || !cells[at]) continue;
    const { keys, type, maximum } = column;
    const place = { file, line: lines?.[at] ?? line };
    const isHealth =
      own(schema.ruleset.metrics, schema.character.fields[keys[0]].maximumOf ?? keys[0])?.role === "health";
    const figure = withoutBrackets(
      hasSemicolons ? withDecimalPoint(cells[at], type) : cells[at],
      type,
      isHealth,
      place,
    );
    const [text, most] = (maximum ? outOf(figure) : undefined) ?? [figure];
    const fill = (path: readonly string[], cell: string): void => {
      const value = readValue(type, readCell(cell, type, place), `${name}'s ${path.join(".")}`, schema.ruleset);
      node = put(schema.character, node, path, value, schema);
    };
    fill(keys, text);
    if (maximum && most) fill([maximum], most);
  }
  return node;
}

/**
 * The scenario with a warning of a roster's unread columns. One of numbers is refused instead while the rules read
 * something that a row leaves to its default, since that is likely what the column holds.
 */
export function withUnreadColumns(scenario: Scenario, { characters, unread, place }: Roster): Scenario {
  if (unread.length === 0) return scenario;
  const { ruleset, cells, featured } = scenario;
  const numbers = unread.filter(({ hasNumbers }) => hasNumbers).map(({ header }) => header);
  const dice = Object.keys(ruleset.traits ?? {}).filter(
    (key) => ruleset.gameFile && ruleset.traits?.[key].type === "dice",
  );
  const isRead = numbers.length > 0 ? attributesRead(ruleset, cells[featured].setup) : undefined;
  for (const id of isRead ? characters.map(({ name }) => toId(String(name))) : []) {
    const written = entriesOf(writtenAt(scenario, cells[featured], ["characters", id]));
    const preset = own(ruleset.presets, String(written.get("preset")?.value));
    const usual = [...Object.keys(ruleset.attributes).filter((key) => isRead?.(id, key)), ...dice].filter(
      (key) =>
        written.size > 0 &&
        !preset &&
        !written.has(key) &&
        !written.has(maximumKeyOf(key, ruleset.traits ?? {}) ?? key),
    );
    if (usual.length === 0) continue;
    const columns = `${numbers.length > 1 ? "The columns" : "The column"} ${listOf(numbers.map(quote), "and")}`;
    const problem = `${columns} of numbers ${numbers.length > 1 ? "are" : "is"} not read, while ${listOf(usual, "and")} would take the game's default.`;
    throw new InputError(`${problem} ${mappingAdvice(numbers[0])}`, place);
  }
  const warning = `${describePlace(place)}: No rule reads ${listOf(unread.map(({ header }) => `the column ${quote(header)}`))}.`;
  const warnings = [...scenario.origin.warnings, warning];
  return { ...scenario, warnings: [...scenario.warnings, warning], origin: { ...scenario.origin, warnings } };
}
