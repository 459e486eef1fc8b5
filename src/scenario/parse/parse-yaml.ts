import {
  Composer,
  type CST,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  type YAMLMap,
  type YAMLSeq,
  type Scalar as YamlScalar,
} from "yaml";
import { InputError, type Place } from "../../common/input-error.ts";
import { grouped, printable, quote } from "../../common/text.ts";
import { LIMITS } from "../limits.ts";
import { decode } from "./decode.ts";
import { checkExtent, entriesOf, itemsOf, type LocatedNode, type Scalar } from "./located-node.ts";

/** An item of a list in brackets. */
interface ListItem {
  readonly text: string;
  /** Whether a bare comma, without a space, joins it to the item before. */
  readonly isTight: boolean;
}

/** How many times the last value a next one can be, before `1,248` looks more like one number than like two. */
const LONGEST_STRIDE = 10;

/**
 * YAML ends an item at every comma, even the one in `[500, 1,248]`. Lists such as `[1,2,3]` and `[50,100,150]` mean
 * what they say, so a comma is in doubt only where the list's spacing, its order or a leading zero speaks against it.
 * This gives the two spellings of such a comma.
 */
function doubtfulComma(items: readonly ListItem[]): string | undefined {
  const pairs = items.flatMap(({ text, isTight }, at) => {
    const left = isTight ? /(?:^[+-]?|[ (+*-]|\.\.)(\d+)$/.exec(items[at - 1].text.slice(-20))?.[1] : undefined;
    const right = /^\d+(?![\dd])/i.exec(text)?.[0];
    if (left === undefined || right === undefined) return [];
    return { at, left, right, mayGroup: /^[1-9]\d{0,2},\d{3}$/.test(`${left},${right}`) };
  });
  if (pairs.length === 0) return undefined;
  const grouping = pairs.filter(({ mayGroup }) => mayGroup);
  const allGroup = grouping.length === pairs.length;
  const isSpaced = items.some(({ isTight }, at) => at > 0 && !isTight);
  const leap = grouping.find(({ left, right }) => Number(right) > LONGEST_STRIDE * Number(left));
  const padded = grouping.find(({ right }) => right.startsWith("0"));
  const apart = items.map(({ text }) => Number.parseFloat(text));
  const isOrdered = ascends(apart) || ascends(apart.toReversed());
  const decimals = new Set(pairs.map(({ at }) => at));
  const asDecimals = items.map((item, at) => (decimals.has(at) ? "." : "\n") + item.text).join("");

  const { at } = padded ?? leap ?? pairs[0];
  const [left, right] = [items[at - 1].text, items[at].text];
  const advice = (mark: string): string =>
    `Write ${quote(left + mark + right)} for one value, or ${quote(`${left}, ${right}`)} for two.`;
  if (padded || (isSpaced && allGroup && (leap || !isOrdered))) return advice("");
  if (isSpaced && !isOrdered && ascends(asDecimals.trim().split("\n").map(Number.parseFloat))) return advice(".");
  return leap && (!isOrdered || (items.length === 2 && /^\d+$/.test(left))) ? advice("") : undefined;
}

function ascends(values: readonly number[]): boolean {
  return values.every((value, at) => at === 0 || value > values[at - 1]);
}

const KEY_WITH_HASH = /(?:^|[{,])[ -]*([^\s:#,{}"'-][^:#,{}]* #[^\s:#][^:#]*):(?: |$)/;

/** Advice on a line with a key such as `Thug #1:`, whose end YAML takes for a comment. */
function hashInKey(line: string): string | undefined {
  const key = /^\s*#/.test(line) ? undefined : KEY_WITH_HASH.exec(line.slice(0, 300))?.[1];
  return key && `The # in ${quote(key)} starts a comment. Put it in quotes.`;
}

interface Anchor {
  readonly node: LocatedNode;
  readonly count: number;
  readonly height: number;
}

/** Turns the YAML library's tree into located nodes, and catches what YAML reads otherwise than it was meant. */
class Converter {
  private readonly text: string;
  private readonly placeOf: (offset: number) => Place;
  private readonly anchors = new Map<string, Anchor>();
  private aliases = 0;
  private count = 0;
  private deepest = 0;

  constructor(text: string, placeOf: (offset: number) => Place) {
    this.text = text;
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
    if (doubt) throw new InputError(`This list is ambiguous: a comma may be part of a number. ${doubt}`, place);
  }

  private checkComment({ source = "", range }: YamlScalar, place: Place): void {
    if (!range || !this.text.startsWith(" #", range[1])) return;
    const before = this.text.slice(this.text.lastIndexOf("\n", range[0]) + 1, range[0]);
    const [rest] = this.text.slice(range[1], range[1] + 200).split("\n");
    // `- fight #1: the ambush` is a value with a comment.
    const isKey = before.trim() === "" || (before.trim() === "-" && /: *\{/.test(rest));
    const advice = isKey ? hashInKey(source + rest) : undefined;
    if (advice) throw new InputError(advice, place);
    // A comment that looks like the end of a name: the `#1` of `Thug #1`, or the `#red` of `side: Team #red`.
    const tag = /\b(?:side|team|faction|name): *$/i.test(before) ? /^ (#\S+) *(?: #.*)?$/ : /^ (#\d+) *(?: #.*)?$/;
    const lost = /\p{L}$/u.test(source) ? tag.exec(rest)?.[1] : undefined;
    if (lost === undefined) return;
    const cause = `The # in ${quote(`${source} ${lost}`)} starts a comment`;
    throw new InputError(`${cause}. Put it in quotes, or for a comment put a space after the #.`, place);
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

const ADVICE: Readonly<Record<string, string>> = {
  TAB_AS_INDENT: "Indent with spaces, not tabs.",
  BLOCK_AS_IMPLICIT_KEY: "Check the indentation here and on the next line, and quote any text that holds a colon.",
  MULTILINE_IMPLICIT_KEY: "A key needs a colon and a space after it, and a comment starts with #.",
  BAD_INDENT: "Check the indentation, and that every bracket above is closed.",
  TAG_RESOLVE_FAILED: "Put text that starts with ! in quotes.",
};

/** Reads YAML, and so JSON too. With `at`, every part is said to be there, as for a flag or a roster's cell. */
export function parseYaml(text: string, file: string, at?: Place): LocatedNode {
  const lines = new LineCounter();
  const placeOf = (offset: number): Place => {
    const { line, col } = lines.linePos(offset);
    return at ?? { file, line, column: col };
  };
  let fault: InputError | undefined;
  const refuse = (offset: number, code: string, cause: string): never => {
    // Without the text that the cause quotes, as a file named by mistake may hold a secret.
    const problem = `This is not valid YAML or JSON. ${printable(cause.slice(0, 200).replace(/: .*/s, ""))}.`;
    const upToFault = text.split("\n", lines.linePos(offset).line + 1);
    const hashAt = upToFault.findIndex((line, index) => index >= upToFault.length - 4 && hashInKey(line));
    fault ??=
      hashAt < 0
        ? new InputError(`${problem} ${ADVICE[code] ?? ""}`.trim(), placeOf(offset))
        : new InputError(`${problem} ${hashInKey(upToFault[hashAt])}`, at ?? { file, line: hashAt + 1 });
    throw fault;
  };
  // The composer would gather every fault, which for a megabyte of them takes seconds. This stops it at the first.
  const onError = (
    spot: number | number[] | { offset: number },
    code: string,
    cause: string,
    isMild?: boolean,
  ): void => {
    if (isMild && code !== "TAG_RESOLVE_FAILED") return;
    refuse(typeof spot === "number" ? spot : Array.isArray(spot) ? spot[0] : spot.offset, code, cause);
  };
  const composer = new Composer({ schema: "core", uniqueKeys: false, resolveKnownTags: false });
  Object.assign(composer, { onError });
  let result: LocatedNode = { value: null, place: at ?? { file } };
  for (const { contents, errors, range } of composer.compose(tokensOf(text, lines, placeOf), true, text.length)) {
    for (const { pos, code, message } of errors) refuse(pos[0], code, message);
    const next = new Converter(text, placeOf).convert(contents, 0, placeOf(range[0]));
    if (next.value === null) continue;
    if (result.value !== null)
      throw new InputError("A file holds one scenario; remove the --- above this.", next.place);
    result = next;
  }
  return result;
}

/** Reads a whole file. One in JSON may have lines of `//` comments, as editors allow. */
export function parseFile(source: string | Uint8Array, file: string): LocatedNode {
  const text = decode(source, file);
  return parseYaml(/\.jsonc?$/i.test(file) ? text.replace(/^[ \t]*\/\/.*$/gm, "") : text, file);
}

/** Parses a piece at a time, so as to refuse deep or huge input before it is built. */
function* tokensOf(text: string, lines: LineCounter, placeOf: (offset: number) => Place): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  let count = 0;
  for (const piece of new Lexer().lex(text)) {
    for (const token of parser.next(piece)) {
      yield token;
      if (token.type === "error") return yield* parser.end();
    }
    if (piece.trim() !== "") count++;
    // The stack also holds the document and the scalar in hand; a value comes with up to six pieces.
    const [values, depth] = [count / 6, parser.stack.length - 2];
    if (values > LIMITS.values || depth > LIMITS.nesting) checkExtent(values, depth, placeOf(parser.offset));
  }
  yield* parser.end();
}
