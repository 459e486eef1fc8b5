import {
  CST,
  Document,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  type Node,
  type Pair,
  parseDocument,
  type Scalar,
  type Tags,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import type { Plain, PlainRecord } from "../../common/plain.ts";
import { findKey, type Keys } from "../../scenario/parse/keys.ts";
import { looseForm, toId } from "../../scenario/parse/names.ts";

/** Where a node hangs: a pair's value, or an item of a list. */
export interface Slot {
  value: unknown;
}

/** A scalar as it was typed. */
export function scalarText(node: unknown): string {
  return String(isScalar(node) ? (node.source ?? node.value) : node);
}

export function retype(scalar: Scalar, text: string): void {
  Object.assign(scalar, { value: text, source: text });
}

export function keyText(pair: Pair): string {
  return scalarText(pair.key);
}

export function isEmpty(node: unknown): boolean {
  return !node || (isScalar(node) && node.value === null);
}

/** The pair for a standard key, however the user spelled it. */
export function pairIn(map: YAMLMap, key: string, keys: Keys = {}): Pair | undefined {
  return (
    map.items.find((pair) => toId(keyText(pair)) === key) ??
    map.items.find((pair) => looseForm(findKey(keyText(pair), keys) ?? keyText(pair)) === looseForm(key))
  );
}

/** The pairs of a map or of a list of maps, each with the map that holds it. Those under `<<` count too. */
export function pairsIn(node: unknown): (readonly [Pair, YAMLMap])[] {
  if (isSeq(node)) return node.items.flatMap(pairsIn);
  if (!isMap(node)) return [];
  return node.items.flatMap((pair) => (keyText(pair) === "<<" ? pairsIn(pair.value) : [[pair, node] as const]));
}

export function itemSlot({ items }: YAMLSeq, at: number): Slot {
  return {
    get value() {
      return items[at];
    },
    set value(node) {
      items[at] = node;
    },
  };
}

/** Puts a new node in an old one's place, and hands it the comments. */
export function replace(slot: Slot, node: object): void {
  const old = isNode(slot.value) ? slot.value : ({} as Partial<Node>);
  const { comment, commentBefore, spaceBefore } = old;
  // The new node may hold the old one.
  Object.assign(old, { comment: undefined, commentBefore: undefined, spaceBefore: undefined });
  slot.value = Object.assign(node, { comment, commentBefore, spaceBefore });
}

export function takeOut(holder: YAMLMap | YAMLSeq, item: unknown): void {
  holder.items = (holder.items as unknown[]).filter((other) => other !== item);
}

/** The library gives the comment above a first item to its list or map. Here it moves with that item. */
export function reorder<T>(holder: { items: T[]; commentBefore?: string | null }, items: T[]): void {
  const [first] = holder.items;
  const node = isPair(first) ? first.key : first;
  if (holder.commentBefore && items.indexOf(first) > 0 && isNode(node)) {
    node.commentBefore = [holder.commentBefore, node.commentBefore].filter(Boolean).join("\n");
    holder.commentBefore = undefined;
  }
  holder.items = items;
}

/** A list with one item in another place. */
export function moved<T>(items: readonly T[], from: number, to: number): T[] {
  return items.toSpliced(from, 1).toSpliced(to, 0, items[from]);
}

const MARKERS: readonly string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];

/** Prints a number as it was typed, since `007` may be a name. */
function keepingDigits(tags: Tags): Tags {
  return tags.map((tag) => {
    if (typeof tag === "string" || tag.collection || !/:(int|float)$/.test(tag.tag)) return tag;
    return { ...tag, stringify: (node, ...rest) => node.source ?? tag.stringify?.(node, ...rest) ?? "" };
  });
}

export function documentOf(text: string): Document {
  return parseDocument(text, { uniqueKeys: false, customTags: keepingDigits });
}

/** As the docs write scenarios: `{ a: [b, c] }`. The library pads both kinds of bracket, or neither. */
export function printed(document: Document): string {
  const pieces = [...new Lexer().lex(document.toString({ lineWidth: 120 }))].filter((each) => !MARKERS.includes(each));
  return pieces.filter((piece, at) => piece !== " " || (pieces[at - 1] !== "[" && pieces[at + 1] !== "]")).join("");
}

/** A value as YAML, with all that lies `depth` levels down or deeper on one line. */
export function nodeOf(document: Document, value: Plain, depth = 0): Node {
  const node = document.createNode(value, { aliasDuplicateObjects: false });
  visit(node, (_, inner, path) => {
    if (isCollection(inner)) inner.flow = path.filter(isCollection).length >= depth;
  });
  return node;
}

/** A whole scenario, with a line for each character and stage. */
export function scenarioText(scenario: PlainRecord): string {
  const document = new Document();
  document.contents = nodeOf(document, scenario, 2);
  return printed(document);
}

/** One value on one line. */
export function valueLine(value: Plain): string {
  const document = new Document();
  document.contents = nodeOf(document, value);
  return printed(document).trim().replace(/\n\s*/g, " ");
}

/** A scenario's title, which can often be made out though its text has a mistake. */
export function titleIn(text: string): string | undefined {
  const top = documentOf(text).contents;
  const title = isMap(top) ? pairIn(top, "name")?.value : undefined;
  return isScalar(title) && !isEmpty(title) ? scalarText(title) : undefined;
}
