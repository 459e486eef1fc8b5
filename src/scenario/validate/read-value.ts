import { InputError } from "../../common/input-error.ts";
import { closest } from "../../common/suggest.ts";
import { listOf, quote } from "../../common/text.ts";
import { type Field, type FieldType, typeOfValue } from "../../engine/api/field.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import { Mistakes } from "../mistakes.ts";
import { byKey, suggestKey } from "../parse/keys.ts";
import {
  describe,
  entriesOf,
  isList,
  isMap,
  itemsOf,
  keyPlaceOf,
  type LocatedNode,
  withValue,
} from "../parse/located-node.ts";
import { findWord } from "../parse/names.ts";
import { plainText } from "../parse/numbers.ts";
import { readScalar, type ScalarType } from "./read-scalar.ts";

type Read = (type: FieldType, node: LocatedNode, subject: string) => LocatedNode;
type TimedWord = [word: LocatedNode, duration?: LocatedNode];

/** As a roster's cell may have it: `stunned 2`, `stunned (2)`, `stunned for 2 rounds`. */
const TIMED_WORD = /^(\p{L}[\p{L}-]*?)(?: for |[ :(]+)(\d+) ?(\p{L}*)\)?$/iu;

function wordsIn(item: LocatedNode, { unit = "" }: Field): TimedWord[] {
  if (isMap(item)) return [...entriesOf(item)].map(([word, time]) => [{ value: word, place: keyPlaceOf(time) }, time]);
  const match = typeof item.value === "string" ? TIMED_WORD.exec(item.value.trim().slice(0, 200)) : null;
  if (match === null || !unit.startsWith(match[3].toLowerCase())) return [[item]];
  return [[withValue(item, match[1]), withValue(item, match[2])]];
}

/** Checks a list whose words may have durations. Each of those becomes a map of one, however it was written. */
function readDurations(of: FieldType, durations: Field, node: LocatedNode, subject: string, read: Read): LocatedNode {
  const timed = new Map<string, boolean>();
  const written = (isMap(node) ? [node] : itemsOf(node)).flatMap((item) => wordsIn(item, durations));
  const items = written.map(([typed, duration]) => {
    const word = read(of, typed, subject);
    const id = String(word.value);
    if (timed.has(id) && (timed.get(id) || duration))
      throw new InputError(`${subject} gives ${id} twice. Keep one.`, word.place);
    timed.set(id, duration !== undefined);
    return duration ? withValue(word, new Map([[id, read(durations, duration, `${subject}.${id}`)]])) : word;
  });
  return typeof node.value === "string" ? items[0] : withValue(node, items);
}

/** The word for an empty list, or for no value where a field may have none. */
export const NONE = "none";

/** Checks a value and makes its spelling standard. It keeps its shape: shorthand stays short, and null stays. */
export function readValue(type: FieldType, node: LocatedNode, subject: string, ruleset: AnyRuleset): LocatedNode {
  if (node.value === null) return withValue(node, null);
  if (typeof node.value === "string" && node.value.trim().toLowerCase() === NONE && takesNone(type, ruleset)) {
    return withValue(node, NONE);
  }
  if (type.type === "choice" && type.orCharacters && namesCharacters(node, type.choices)) {
    checkBrackets(node, subject);
    const list = withValue(node, itemsOf(node));
    return readValue(typeOfValue(type, list.value), list, subject, ruleset);
  }
  switch (type.type) {
    case "list": {
      const read = (of: FieldType, item: LocatedNode, name: string): LocatedNode => {
        if (item.value === null) throw new InputError(`${name} has an empty item. Remove it.`, item.place);
        return readValue(of, item, name, ruleset);
      };
      if (!["text", "side", "character"].includes(type.of.type)) checkBrackets(node, subject);
      if (type.durations) return readDurations(type.of, type.durations, node, subject, read);
      if (!isList(node)) return read(type.of, node, subject);
      const mistakes = new Mistakes();
      const items = itemsOf(node).flatMap((item) => mistakes.salvage(() => read(type.of, item, subject)) ?? []);
      return mistakes.orThrow(withValue(node, items));
    }
    case "record": {
      if (!isMap(node)) {
        if (type.shorthand !== undefined) return readValue(type.fields[type.shorthand], node, subject, ruleset);
        const keys = listOf(Object.keys(type.fields));
        throw new InputError(
          `${subject} cannot be ${describe(node)}. It takes a map${keys && ` of ${keys}`}.`,
          node.place,
        );
      }
      const mistakes = new Mistakes();
      const entries = byKey(node, type.fields, subject, suggestKey, mistakes);
      for (const [key, item] of entries) {
        const read = mistakes.salvage(() => readValue(type.fields[key], item, `${subject}.${key}`, ruleset));
        if (read) entries.set(key, read);
        else entries.delete(key);
      }
      return mistakes.orThrow(withValue(node, entries));
    }
    case "map":
      return readMap(type, node, subject, ruleset);
    default:
      return withValue(node, readScalar(type, type.type === "dice" ? inlineRoll(node) : node, subject, ruleset));
  }
}

/** A lone name is a list of one, unless it is one of the choices or looks like a slip for one. */
function namesCharacters(node: LocatedNode, choices: readonly string[]): boolean {
  if (typeof node.value === "object") return isList(node);
  const text = plainText(node);
  return findWord(text, choices) === undefined && closest(text, choices) === undefined;
}

/** YAML reads a pasted `[[1d20+5]]` as a list in a list. */
function inlineRoll(node: LocatedNode): LocatedNode {
  const only = (list?: LocatedNode): LocatedNode | undefined =>
    isList(list) && itemsOf(list).length === 1 ? itemsOf(list)[0] : undefined;
  return only(only(node)) ?? node;
}

/** YAML reads `deep, fast` without brackets as one piece of text. */
export function checkBrackets(node: LocatedNode, subject: string): void {
  if (typeof node.value !== "string" || !/,(?!\d{3}(?!\d))/.test(node.value)) return;
  throw new InputError(`${subject} cannot be ${describe(node)}. Put a list in brackets, as in [a, b].`, node.place);
}

function readMap(
  type: FieldType & { type: "map" },
  node: LocatedNode,
  subject: string,
  ruleset: AnyRuleset,
): LocatedNode {
  if (!isMap(node)) {
    const example = type.keys.type === "choice" ? type.keys.choices[0] : "name";
    throw new InputError(`${subject} cannot be ${describe(node)}. It takes a map: { ${example}: ... }.`, node.place);
  }
  const entries = new Map<string, LocatedNode>();
  const mistakes = new Mistakes();
  for (const [typed, item] of entriesOf(node)) {
    const key = mistakes.attempt(() =>
      readMapKey(type.keys, { value: typed, place: keyPlaceOf(item) }, subject, ruleset),
    );
    if (key === undefined) continue;
    if (entries.has(key))
      mistakes.add({ problem: `${subject} gives ${quote(key)} twice. Keep one.`, place: keyPlaceOf(item) });
    const read = mistakes.salvage(() => readValue(type.of, item, `${subject}.${key}`, ruleset));
    if (read) entries.set(key, read);
  }
  return mistakes.orThrow(withValue(node, sorted(type, entries)));
}

export function readMapKey(keys: FieldType, key: LocatedNode, subject: string, ruleset: AnyRuleset): string {
  return String(readScalar(keys as ScalarType, key, `A key of ${subject}`, ruleset));
}

/** Whether `none` means nothing here, since it is not one of the field's own words. */
export function takesNone(type: FieldType | Field, ruleset: AnyRuleset): boolean {
  if (type.type === "list") return type.of.type !== "text" && !hasWord(type.of, ruleset);
  const isOptional = "meaning" in type && type.default === undefined && !type.defaultFrom && !type.required;
  return isOptional && ["choice", "entry", "side", "dice"].includes(type.type) && !hasWord(type, ruleset);
}

function hasWord(type: FieldType, ruleset: AnyRuleset): boolean {
  if (type.type === "entry") return Object.hasOwn(ruleset.catalogs?.[type.catalog]?.entries ?? {}, NONE);
  return type.type === "choice" && type.choices.includes(NONE);
}

/** In the declaration's order, or else the alphabet's, so that equal scenarios give equal bytes. */
export function sorted<T>(type: FieldType, entries: ReadonlyMap<string, T>): Map<string, T> {
  let declared: readonly string[] | undefined;
  if (type.type === "record") declared = Object.keys(type.fields);
  if (type.type === "map" && type.keys.type === "choice") declared = type.keys.choices;
  const keys = declared?.filter((key) => entries.has(key)) ?? [...entries.keys()].sort();
  return new Map(keys.map((key) => [key, entries.get(key) as T]));
}
