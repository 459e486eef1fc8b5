import { InputError, type Place } from "../../common/input-error.ts";
import type { Plain } from "../../common/plain.ts";
import { grouped, quote } from "../../common/text.ts";
import { LIMITS } from "../limits.ts";

export type Scalar = null | boolean | number | string;
type Entries = ReadonlyMap<string, LocatedNode>;

/** A value that remembers where each of its parts was written. It is never changed, so trees share their branches. */
export interface LocatedNode {
  readonly value: Scalar | readonly LocatedNode[] | Entries;
  readonly place: Place;
  readonly keyPlace?: Place;
  /** A scalar as it was typed, since YAML reads `1.000` as 1 and `007` as 7. */
  readonly source?: string;
  /** In a map by id, the name that the id was made from. */
  readonly title?: string;
}

const NO_ENTRIES: Entries = new Map();

export function isMap(node: LocatedNode | undefined): boolean {
  return node?.value instanceof Map;
}

export function isList(node: LocatedNode | undefined): boolean {
  return Array.isArray(node?.value);
}

/** Empty for anything but a map. */
export function entriesOf(node: LocatedNode | undefined): Entries {
  return node?.value instanceof Map ? node.value : NO_ENTRIES;
}

/** A lone value is a list of one, and null a list of none. */
export function itemsOf(node: LocatedNode | undefined): readonly LocatedNode[] {
  if (node === undefined || node.value === null) return [];
  return Array.isArray(node.value) ? node.value : [node];
}

export function keyPlaceOf(node: LocatedNode): Place {
  return node.keyPlace ?? node.place;
}

export function withValue({ place, keyPlace, title }: LocatedNode, value: LocatedNode["value"]): LocatedNode {
  return { value, place, keyPlace, title };
}

export function without(node: LocatedNode, key: string): LocatedNode {
  return withValue(node, new Map([...entriesOf(node)].filter(([other]) => other !== key)));
}

/** The place of what `keys` lead to, or of the last thing on the way that was written. */
export function placeAt(root: LocatedNode, keys: readonly string[]): Place {
  let node = root;
  for (const key of keys) {
    const next = isList(node) ? itemsOf(node)[Number(key)] : entriesOf(node).get(key);
    if (next === undefined) break;
    node = next;
  }
  return isMap(node) ? keyPlaceOf(node) : node.place;
}

/** A value as a message names it. */
export function describe(node: LocatedNode): string {
  if (isMap(node)) return "a map";
  if (isList(node)) return "a list";
  return node.value === null ? "empty" : quote(node.source ?? String(node.value));
}

/** Gives plain data one place, under the same limits as a file. */
export function locatedAt(plain: Plain, place: Place): LocatedNode {
  let count = 0;
  const convert = (value: Plain | undefined, depth: number): LocatedNode => {
    checkExtent(++count, depth, place);
    if (Array.isArray(value)) return { value: value.map((item) => convert(item, depth + 1)), place };
    if (typeof value !== "object" || value === null) return { value: value ?? null, place };
    const given = Object.entries(value).filter(([, item]) => item !== undefined);
    return { value: new Map(given.map(([key, item]) => [key, convert(item, depth + 1)])), place };
  };
  return convert(plain, 0);
}

export function checkExtent(count: number, depth: number, place: Place): void {
  if (depth > LIMITS.nesting) throw new InputError(`This is nested more than ${LIMITS.nesting} deep.`, place);
  if (count > LIMITS.values) {
    throw new InputError(`This holds more than ${grouped(LIMITS.values)} values, counting what aliases repeat.`, place);
  }
}

/** How many values it holds. Long text, such as dice that must be parsed, counts for more. */
export function sizeOf(node: LocatedNode): number {
  if (typeof node.value === "string") return 1 + node.value.length / 8;
  const inner = Array.isArray(node.value) ? itemsOf(node) : [...entriesOf(node).values()];
  return inner.reduce((sum, item) => sum + sizeOf(item), 1);
}

export function toPlain(node: LocatedNode): Plain {
  if (Array.isArray(node.value)) return node.value.map(toPlain);
  if (!(node.value instanceof Map)) return node.value as Scalar;
  const entries = [...entriesOf(node)];
  const pairs = entries.map(([key, item]): [string, Plain] => [item.title ?? key, toPlain(item)]);
  return entries.some(([, item]) => item.title !== undefined) ? inOrder(pairs) : Object.fromEntries(pairs);
}

/** A map, or a list of maps of one key each where a map would lose its order: objects put keys such as `2` first. */
export function inOrder(pairs: readonly (readonly [string, Plain])[]): Plain {
  const record = Object.fromEntries(pairs);
  const keys = Object.keys(record);
  return pairs.every(([key], index) => keys[index] === key) ? record : pairs.map((pair) => Object.fromEntries([pair]));
}

/** The pairs of a map, or of a list of maps. */
export function pairsOf(node: LocatedNode, subject: string, example: string): [string, LocatedNode][] {
  return itemsOf(node).flatMap((item) => {
    if (isMap(item)) return [...entriesOf(item)];
    throw new InputError(`${subject} must be a map such as ${example}, not ${describe(item)}.`, item.place);
  });
}
