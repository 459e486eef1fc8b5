import { isAlias, isMap, isScalar, isSeq, type YAMLMap, type YAMLSeq, type Scalar as YamlScalar } from "yaml";
import { describePlace, InputError, type Place } from "../../common/input-error.ts";
import { grouped, quote } from "../../common/text.ts";
import { LIMITS } from "../limits.ts";
import { doubtfulComma } from "./commas.ts";
import type { Warn } from "./decode.ts";
import { hashInKey, lostToComment } from "./hash-marks.ts";
import { checkExtent, entriesOf, itemsOf, type LocatedNode, type Scalar } from "./located-node.ts";

interface Anchor {
  readonly node: LocatedNode;
  readonly count: number;
  readonly height: number;
}

/** Turns the YAML library's tree into located nodes, and catches what YAML reads otherwise than it was meant. */
export class Converter {
  private readonly text: string;
  private readonly warn: Warn | undefined;
  private readonly placeOf: (offset: number) => Place;
  private readonly anchors = new Map<string, Anchor>();
  private aliases = 0;
  private count = 0;
  private deepest = 0;

  constructor(text: string, placeOf: (offset: number) => Place, warn?: Warn) {
    this.text = text;
    this.warn = warn;
    this.placeOf = placeOf;
  }

  convert(node: unknown, depth: number, near: Place): LocatedNode {
    if (isAlias(node)) return this.repeat(node.source, depth, this.placeOf(node.range?.[0] ?? 0));
    if (!isScalar(node) && !isSeq(node) && !isMap(node)) return { value: null, place: near, source: "" };
    const place = this.placeOf(node.range?.[0] ?? 0);
    const [countBefore, deepestBefore] = [this.count, this.deepest];
    this.deepest = depth;
    checkExtent(++this.count, depth, place);
    if (isSeq(node) && node.flow) this.checkCommas(node, place);
    if (isScalar(node) && node.type === "PLAIN") this.checkComment(node, place);
    let result: LocatedNode;
    if (isSeq(node)) result = { value: node.items.map((item) => this.convert(item, depth + 1, place)), place };
    else if (isMap(node)) result = { value: this.convertMap(node, depth + 1, place), place };
    else result = { value: scalarOf(node.value, node.source), place, source: node.source };
    if (node.anchor) {
      this.anchors.set(node.anchor, { node: result, count: this.count - countBefore, height: this.deepest - depth });
    }
    this.deepest = Math.max(this.deepest, deepestBefore);
    return result;
  }

  private checkCommas(list: YAMLSeq, place: Place): void {
    const scalars = list.items.filter((item) => isScalar(item));
    const items = scalars.map(({ source = "", type, range }, at) => ({
      text: source,
      isTight:
        type === "PLAIN" && scalars[at - 1]?.type === type && scalars[at - 1].range?.[1] === (range?.[0] ?? 0) - 1,
    }));
    // A program that writes JSON without spaces means every comma.
    const doubt = this.text.startsWith('{"') && !this.text.includes('": ') ? undefined : doubtfulComma(items);
    if (doubt?.isAmbiguous) {
      throw new InputError(`This list is ambiguous: a comma may be part of a number. ${doubt.advice}`, place);
    }
    if (doubt)
      this.warn?.(`${describePlace(place)}: Every comma in this list is taken to end a value. ${doubt.advice}`);
  }

  private checkComment({ source = "", range }: YamlScalar, place: Place): void {
    if (!range || !this.text.startsWith(" #", range[1])) return;
    const before = this.text.slice(this.text.lastIndexOf("\n", range[0]) + 1, range[0]);
    const [rest] = this.text.slice(range[1], range[1] + 200).split("\n");
    // `- fight #1: the ambush` is a value with a comment.
    const isKey = before.trim() === "" || (before.trim() === "-" && /: *\{/.test(rest));
    const advice = isKey ? hashInKey(source + rest) : undefined;
    if (advice) throw new InputError(advice, place);
    const lost = lostToComment(source, rest);
    if (lost === undefined) return;
    const cause = `${quote(`${source} ${lost}`)} is read as ${quote(source)}, since # starts a comment`;
    this.warn?.(`${describePlace(place)}: ${cause}. To keep it whole, put it in quotes.`);
  }

  private repeat(name: string, depth: number, place: Place): LocatedNode {
    const anchor = this.anchors.get(name);
    if (anchor === undefined) throw new InputError(`No anchor ${quote(`&${name}`)} ends before this alias.`, place);
    if (++this.aliases > LIMITS.aliases) {
      throw new InputError(`A file may use at most ${grouped(LIMITS.aliases)} aliases.`, place);
    }
    this.count += anchor.count;
    this.deepest = Math.max(this.deepest, depth + anchor.height);
    checkExtent(this.count, this.deepest, place);
    return anchor.node;
  }

  private convertMap(map: YAMLMap, depth: number, near: Place): Map<string, LocatedNode> {
    const entries = new Map<string, LocatedNode>();
    const inherited = new Set<string>();
    let last: { key: string; node: LocatedNode; end?: number } | undefined;
    for (const pair of map.items) {
      const { value, source, place: keyPlace } = this.convert(pair.key, depth, near);
      if (typeof value === "object" && value !== null) throw new InputError("A key must be plain text.", keyPlace);
      const key = source ?? String(value);
      const range = isScalar(pair.key) ? pair.key.range : undefined;
      if (pair.value === null && /^\d+[%CFK]?$/i.test(key) && last?.end !== undefined && last.end + 1 === range?.[0]) {
        // In `{ ki: 1,248 }` YAML takes the comma to end the value.
        const joined = `${last.node.source},${key}`;
        last = { key: last.key, node: { ...last.node, value: joined, source: joined }, end: range[1] };
        entries.set(last.key, last.node);
        continue;
      }
      const node = { ...this.convert(pair.value, depth, keyPlace), keyPlace };
      last = key === "<<" || !isScalar(pair.value) ? undefined : { key, node, end: pair.value.range?.[1] };
      if (key === "<<") inherit(entries, inherited, node);
      else if (entries.has(key) && !inherited.delete(key)) {
        const line = entries.get(key)?.keyPlace?.line;
        throw new InputError(
          `${quote(key)} is given twice${line ? `, first on line ${line}` : ""}. Keep one.`,
          keyPlace,
        );
      } else entries.set(key, node);
    }
    return entries;
  }
}

/** YAML's `<<` key: the maps that it names fill in whatever this one does not say itself. */
function inherit(entries: Map<string, LocatedNode>, inherited: Set<string>, parents: LocatedNode): void {
  for (const parent of itemsOf(parents)) {
    if (!(parent.value instanceof Map)) throw new InputError("<< must name a map, as in <<: *base.", parents.place);
    for (const [key, node] of entriesOf(parent)) {
      if (entries.has(key)) continue;
      entries.set(key, node);
      inherited.add(key);
    }
  }
}

function scalarOf(value: unknown, source: string | undefined): Scalar {
  const isPlain = value === null || ["boolean", "number", "string"].includes(typeof value);
  return isPlain ? (value as Scalar) : (source ?? "");
}
