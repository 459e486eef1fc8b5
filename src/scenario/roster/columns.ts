import { InputError, type Place } from "../../common/input-error.ts";
import { quote } from "../../common/text.ts";
import type { Fields } from "../../engine/api/field.ts";
import { type FieldType, maximumKeyOf } from "../../engine/api/field.ts";
import { LIMITS } from "../limits.ts";
import { findKey, nearKey } from "../parse/keys.ts";
import { findWord, looseForm } from "../parse/names.ts";
import type { Schema } from "../schema/schema.ts";
import { readMapKey } from "../validate/read-value.ts";
import { takesNumbers } from "./cells.ts";
import type { Row } from "./table.ts";

export interface Column {
  /** Within a character. */
  readonly keys: readonly string[];
  readonly type: FieldType;
  /** The key that is the most of this one. */
  readonly maximum?: string;
}

/** Headers that stand in for `name`, the likeliest first: beside Character or Monster, Player is the person at the table. */
const NAME_STAND_INS = [
  /^(character|char|creature|monster|enemy|enemie|foe|npc|pc|hero|heroe|combatant|(party)?member)s?(names?)?$|^names$/,
  /^players?(names?)?$/,
  /.name$/,
];
// Words round an attribute's name. Such a column serves only where none means it plainly.
const CURRENT = /^(current|curr|cur|remaining|starting)\.?|(current|cur|remaining|left|now)$/;
const MAXIMUM = /^(maximum|max|full|total)\.?|(maximum|max|full|total)\.?$/;

/** See `HeaderMerit`. */
export function headerMerit(cells: readonly string[], schema: Schema): number {
  const keys = firstKeysOf(cells, schema);
  if (!keys.includes("name")) return 0;
  const count = new Set(keys.filter(Boolean)).size;
  const named = cells[keys.indexOf("name")];
  // The number of cells settles a tie between delimiters.
  if (firstKeyOf(named, schema) === "name") return count + Math.min(0.5, cells.length / 1e6);
  // Without another key, "username" is no sign of a roster, and nor is "heroes" in a row of numbers.
  const isWord = NAME_STAND_INS.slice(0, -1).some((form) => form.test(looseForm(named)));
  const isLikely = count > 1 || (isWord && !cells.some((cell) => /^\d/.test(cell)));
  return isLikely ? count / (count + 1) : 0;
}

/** A column that holds something, and that no rule reads. */
export interface UnreadColumn {
  readonly header: string;
  readonly hasNumbers: boolean;
}

/** In a roster's `columns`, for one that is left out on purpose. */
export const SKIP = "skip";
const NOTES = /^(notes?|comments?|remarks?|description|players?|source|page)$/;
const PRESET_STAND_INS = /^(class|type|kind|role|template)$/;

/** What each cell of the header means, and the columns that mean nothing. */
export function columnsOf(
  header: Row,
  rows: readonly Row[],
  place: Place,
  schema: Schema,
): { columns: (Column | undefined)[]; unread: UnreadColumn[] } {
  if (header.cells.findLastIndex(Boolean) >= LIMITS.columns) {
    throw new InputError(`A roster may have at most ${LIMITS.columns} columns.`, place);
  }
  const seen = new Map<string, string>();
  const unread: UnreadColumn[] = [];
  const firstKeys = firstKeysOf(header.cells, schema);
  const presets = Object.keys(schema.ruleset.presets ?? {});
  const columns = header.cells.slice(0, LIMITS.columns).map((typed, at) => {
    const filled = rows.flatMap(({ cells }) => cells[at] || []);
    const mayBePresets = PRESET_STAND_INS.test(looseForm(typed)) && !firstKeys.includes("preset");
    if (mayBePresets && !firstKeys[at] && filled.every((cell) => findWord(cell, presets))) firstKeys[at] = "preset";
    const column = columnFor(typed, firstKeys[at], place, schema);
    if (column === undefined) {
      if (filled.length === 0 || typed === SKIP || NOTES.test(looseForm(typed))) return undefined;
      const near = nearKey(typed, schema.character.fields);
      if (near && !firstKeys.includes(near) && Math.abs(looseForm(typed).length - near.length) < 2)
        throw new InputError(
          `The column ${quote(typed)} is not read. Did you mean ${near}? ${mappingAdvice(typed)}`,
          place,
        );
      const hasNumbers = filled.filter((cell) => /^[+\-−]?\d|^d\d/i.test(cell)).length * 2 > filled.length;
      unread.push({ header: typed || `number ${at + 1}`, hasNumbers });
      return undefined;
    }
    const path = column.keys.join(".");
    const twin = seen.get(path);
    if (twin !== undefined) {
      throw new InputError(`The columns ${quote(twin)} and ${quote(typed)} both mean ${path}. Keep one.`, place);
    }
    seen.set(path, typed);
    return column;
  });
  return { columns, unread };
}

export function mappingAdvice(header: string): string {
  return `Rename it, or give its key or ${SKIP} beside the roster's file, as in columns: { ${quote(header)}: ${SKIP} }.`;
}

/** What tables call the attributes that most games have. */
const USUAL_NAMES = [
  ["hp", "hitpoints", "health", "life"],
  ["ac", "armorclass", "armourclass"],
  ["attack", "tohit", "attackbonus", "atk", "hit", "hitbonus"],
  ["damage", "dmg", "damagedice", "weapon"],
  ["init", "initiative"],
  ["armor", "armour"],
  ["count", "qty", "quantity", "number", "copies", "howmany"],
];

/** The field that a header names by its label, or by a name that tables use for it. */
function usualKeyOf(header: string, fields: Fields): string | undefined {
  const names = USUAL_NAMES.find((group) => group.includes(header)) ?? [];
  const labelled = Object.keys(fields).find((key) => looseForm(fields[key].label ?? key) === header);
  const numeric = names.flatMap((name) => findKey(name, fields) ?? []).find((key) => takesNumbers(fields[key]));
  return labelled ?? (header === "weapon" ? undefined : numeric);
}

/** The key that each header starts with. Keys and their aliases come first; looser readings fill only what they leave. */
function firstKeysOf(cells: readonly string[], schema: Schema): (string | undefined)[] {
  const headers = cells.slice(0, LIMITS.columns);
  const keys = headers.map((header) => firstKeyOf(header, schema));
  const loose = headers.map((header) => looseForm(header.slice(0, LIMITS.nameLength)).replace(/[()]|[:*]$/g, ""));
  const { fields } = schema.character;
  const attributeIn = (header: string, words: RegExp): string | undefined => {
    const [bare, { attributes }] = [header.replace(words, ""), schema.ruleset];
    return findKey(bare, attributes) ?? usualKeyOf(bare, attributes);
  };
  const readings: ((header: string) => string | undefined)[] = [
    ...NAME_STAND_INS.map((form) => (header: string) => (form.test(header) ? "name" : undefined)),
    (header) => usualKeyOf(header, fields),
    (header) => attributeIn(header, CURRENT),
    (header) => maximumKeyOf(attributeIn(header, MAXIMUM) ?? "", fields),
    (header) => attributeIn(header, MAXIMUM),
  ];
  for (const keyOf of readings) {
    for (const [at, header] of loose.entries()) {
      const key = keys[at] === undefined ? keyOf(header) : undefined;
      if (key !== undefined && !keys.includes(key)) keys[at] = key;
    }
  }
  // A stat block has Max HP alone, and means Health by it.
  return keys.map((key, at) => {
    const current = key && headers[at] !== key ? fields[key].maximumOf : undefined;
    return current === undefined || keys.includes(current) ? key : current;
  });
}

/** The key that a header starts with. "Health (HP)" is read by either part, and "HP (max)" by neither. */
function firstKeyOf(header: string, { character }: Schema): string | undefined {
  if (header.length > LIMITS.nameLength) return undefined;
  const parts = /^([^(]+)\(([^)]*)\)$/.exec(header)?.slice(1) ?? [];
  if (parts.length > 0 && [CURRENT, MAXIMUM].some((words) => looseForm(parts[1]).replace(words, "") === ""))
    return undefined;
  const spellings = [header.split(".")[0], header.replace(/[:*]$/, ""), ...parts];
  const key = spellings.map((spelling) => findKey(spelling, character.fields)).find(Boolean);
  return key ?? (/^character(name)?$/.test(looseForm(header)) ? "name" : undefined);
}

function columnFor(header: string, first: string | undefined, place: Place, schema: Schema): Column | undefined {
  if (first === undefined) return undefined;
  const keys = [first];
  let type: FieldType = schema.character.fields[first];
  const isPath = findKey(header.split(".")[0], schema.character.fields) === first;
  for (const typed of isPath ? header.split(".").slice(1).filter(Boolean) : []) {
    if (type.type === "map") {
      keys.push(readMapKey(type.keys, { value: typed, place }, keys.join("."), schema.ruleset));
      type = type.of;
      continue;
    }
    const key: string | undefined = type.type === "record" ? findKey(typed, type.fields) : undefined;
    if (type.type !== "record" || key === undefined) return undefined;
    keys.push(key);
    type = type.fields[key];
  }
  return { keys, type, maximum: maximumKeyOf(first, schema.character.fields) };
}
