import { describePlace, InputError, type Place } from "../common/input-error.ts";
import type { PlainRecord } from "../common/plain.ts";
import { quote } from "../common/suggest.ts";
import type { FieldType } from "../engine/field.ts";
import type { AnyRuleset } from "../engine/ruleset.ts";
import { decode } from "./decode.ts";
import { looseForm } from "./ids.ts";
import { findKey, nearKey } from "./keys.ts";
import type { Layer } from "./layers.ts";
import { merge, put } from "./merge.ts";
import { claimId, cleanText } from "./names.ts";
import { type Outline, outlineOf } from "./outline.ts";
import { parseYaml } from "./parse-yaml.ts";
import { entriesOf, type Placed, toPlain, withValue } from "./placed.ts";
import { checkHeadcount } from "./read-section.ts";
import { readMapKey, readValue } from "./read-value.ts";
import { type Row, readTable } from "./roster-table.ts";

export interface Roster {
  /** In row order, each as an item of a scenario's `characters` list: `{ name, ... }`. */
  readonly characters: readonly PlainRecord[];
  /** Each with its place. */
  readonly warnings: readonly string[];
}

interface Column {
  /** Within a character. */
  readonly keys: readonly string[];
  readonly type: FieldType;
}

const NAME_HEADERS = ["character", "charactername"];
const TOTALS = /^(grand |sub ?)?(totals?|sum|average|mean):?$/i;

/** Reads a CSV file with one character a row. A character has a `side` only if its row gives one. */
export function parseRoster(source: string | Uint8Array, options: { file: string; ruleset: AnyRuleset }): Roster {
  const warnings: string[] = [];
  const rows = readRoster(source, options.file, outlineOf(options.ruleset), warnings);
  return { characters: rows.map(([name, node]) => ({ name, ...(toPlain(node) as PlainRecord) })), warnings };
}

/** A roster as the scenario file that would say the same. */
export function rosterLayer(
  { source, file, side }: Layer & { type: "roster" },
  outline: Outline,
  warnings: string[],
): Placed {
  const place = { file };
  const usual = { value: new Map([["side", side && side.value !== null ? side : { value: "party", place }]]), place };
  const characters = readRoster(source, file, outline, warnings).map(([name, node]): [string, Placed] => {
    return [name, withValue(node, merge(outline.character, usual, node, outline).value)];
  });
  return { value: new Map([["characters", { value: new Map(characters), place }]]), place };
}

function readRoster(
  source: string | Uint8Array,
  file: string,
  outline: Outline,
  warnings: string[],
): [string, Placed][] {
  const { header, rows } = readTable(decode(source, file), file, (cells) => {
    const keys = cells.map((cell) => firstKeyOf(cell, outline));
    return keys.includes("name") ? new Set(keys.filter(Boolean)).size + cells.length / 1e6 : 0;
  });
  const warn = (line: number, warning: string): number => warnings.push(`${describePlace({ file, line })}: ${warning}`);
  const columns = columnsOf(header, rows, file, outline, warn);
  const nameAt = columns.findIndex((column) => column?.keys[0] === "name");
  const characters: [string, Placed][] = [];
  const taken = new Map<string, string>();
  for (const { line, cells } of rows) {
    const place = { file, line };
    const typed = cells[nameAt] ?? "";
    const isLone = columns.length > 1 && cells.filter(Boolean).length === 1;
    if (cells.every((cell, at) => cell === (header.cells[at] ?? "")) || cells.every((cell) => /^[-:= ]*$/.test(cell)))
      continue;
    if (TOTALS.test(typed) || (isLone && (cells.length === 1 || cells[0].startsWith("#")))) {
      warn(line, `The row ${quote(cells.find(Boolean) ?? "")} is left out, as it does not look like a character.`);
      continue;
    }
    if (cells.slice(columns.length).some(Boolean)) {
      const problem = `This row has ${cells.length} cells, but the header has ${columns.length}.`;
      throw new InputError(`${problem} Put quotes round a cell that holds the delimiter, such as "1,248".`, place);
    }
    if (typed === "") throw new InputError("This row has no name. Give it one, or remove the row.", place);
    const name = cleanText(typed, "The name", place);
    claimId(name, taken, "characters", place);
    checkHeadcount(taken.size, { place });
    let node: Placed = { value: new Map(), place };
    for (const [at, column] of columns.entries()) {
      if (column === undefined || at === nameAt || !cells[at]) continue;
      const value = readValue(
        column.type,
        readCell(cells[at], column.type, place),
        `${name}'s ${column.keys.join(".")}`,
        outline.ruleset,
      );
      node = put(outline.character, node, column.keys, value, outline);
    }
    if (entriesOf(node).size === 0 && columns.length > 1)
      warn(line, `${quote(name)} has only a name, so takes the ruleset's defaults.`);
    characters.push([name, node]);
  }
  if (characters.length === 0)
    throw new InputError("The roster has no characters under its header.", { file, line: header.line });
  return characters;
}

/** The key that a header starts with. "Health (HP)" is read by either part. */
function firstKeyOf(header: string, { character }: Outline): string | undefined {
  if (header.length > 200) return undefined;
  const spellings = [
    header,
    header.split(".")[0],
    ...(/^([^(]+)\(([^)]*)\)$/.exec(header)?.slice(1) ?? []),
    header.replace(/[:*]$/, ""),
  ];
  const key = spellings.map((spelling) => findKey(spelling, character.fields)).find(Boolean);
  return key ?? (NAME_HEADERS.includes(looseForm(header)) ? "name" : undefined);
}

function columnsOf(
  header: Row,
  rows: readonly Row[],
  file: string,
  outline: Outline,
  warn: (line: number, warning: string) => void,
): (Column | undefined)[] {
  const place = { file, line: header.line };
  const { fields } = outline.character;
  const seen = new Map<string, string>();
  const ignored: string[] = [];
  const columns = header.cells.map((typed, at) => {
    const column = columnFor(typed, place, outline);
    if (column === undefined) {
      if (ignored.length >= 50 || (typed === "" && !rows.some(({ cells }) => cells[at]))) return undefined;
      const near = nearKey(typed, fields);
      ignored.push(`${typed === "" ? `number ${at + 1}` : quote(typed)}${near ? ` (did you mean ${near}?)` : ""}`);
      return undefined;
    }
    const path = column.keys.join(".");
    if (seen.has(path))
      throw new InputError(
        `The columns ${quote(seen.get(path) ?? "")} and ${quote(typed)} both mean ${path}. Keep one.`,
        place,
      );
    seen.set(path, typed);
    return column;
  });
  if (ignored.length > 0)
    warn(header.line, `Ignored ${ignored.length > 1 ? "the columns" : "the column"} ${ignored.join(", ")}.`);
  return columns;
}

function columnFor(header: string, place: Place, outline: Outline): Column | undefined {
  const first = firstKeyOf(header, outline);
  if (first === undefined) return undefined;
  const keys = [first];
  let type: FieldType = outline.character.fields[first];
  for (const typed of header.split(".").slice(1).filter(Boolean)) {
    if (type.type !== "map" && type.type !== "record") return undefined;
    const key: string | undefined =
      type.type === "map"
        ? readMapKey(type.keys, { value: typed, place }, keys.join("."), outline.ruleset)
        : findKey(typed, type.fields);
    if (key === undefined) return undefined;
    keys.push(key);
    type = type.type === "map" ? type.of : type.fields[key];
  }
  return { keys, type };
}

/** A cell is plain text, unless its field has parts. */
function readCell(text: string, type: FieldType, place: Place): Placed {
  const hasParts = type.type === "list" || type.type === "map" || type.type === "record";
  if (hasParts && /[[{:]/.test(text)) {
    const [open, close] = type.type === "list" ? "[]" : "{}";
    const isBare = !text.startsWith(open) && !text.includes("\n");
    return parseYaml(isBare ? `${open}${text.replace(/[;|]/g, ",")}${close}` : text, place.file, place);
  }
  if (type.type !== "list") return { value: text, place };
  const items = text.split(/[;,|\n]/).filter((item) => item.trim() !== "");
  return { value: items.length === 1 ? items[0] : items.map((value) => ({ value, place })), place };
}
