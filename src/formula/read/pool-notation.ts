// Reads a pool of dice with its modifiers, such as `4d6ro1kh3`.
import { grouped } from "../../common/text.ts";
import { constant, type Expression, isConstant } from "../expression.ts";
import { DEFAULT_EXPLOSION_DEPTH, MAX_SIDES } from "../limits.ts";
import type { Comparison } from "../operators.ts";
import { type FaceTest, hasTest, isScored, type Selector } from "../pool/rules.ts";
import { COMPARISON, type Cursor, operatorOf } from "./cursor.ts";
import type { Name } from "./names.ts";
import { PoolDraft } from "./pool-draft.ts";
import {
  refuseAmbiguousPool,
  refuseNumberedExplosion,
  refusePlainReroll,
  refuseStrictTest,
  refuseTwoMeanings,
} from "./two-meanings.ts";

/** What a pool needs from the reader of the formula around it. */
export interface OperandReader {
  readonly cursor: Cursor;
  readonly language: { readonly names?: readonly Name[] };
  /** Whether the formula came from a virtual tabletop's chat. */
  readonly isPasted: boolean;
  bracketed(): Expression | undefined;
  mention(): Expression | undefined;
}

/** A modifier whose letters have been taken. */
interface Found {
  readonly reader: OperandReader;
  readonly cursor: Cursor;
  readonly draft: PoolDraft;
  /** The letters, in lower case, and where they start. */
  readonly mark: string;
  readonly at: number;
}

/** Dice with a name of their own: how each is typed, its standard spelling, and its faces. */
const NAMED_DICE: readonly (readonly [RegExp, string, readonly number[]])[] = [
  [/^f\.1/, "F.1", [-1, 0, 0, 0, 0, 1]],
  [/^f(?:\.2)?/, "F", [-1, 0, 1]],
  [/^c(?![a-z])/, "{0,1}", [0, 1]],
];

/** Other rollers' modifiers, each with our spelling. */
const FOREIGN_MARKS: Readonly<Record<string, string>> = {
  ie: "x",
  ir: "rr",
  mi: "min",
  ma: "max",
  ph: "dh",
  pl: "dl",
  b: "kh",
  w: "kl",
  t: "cs>=",
};

/** The first whose pattern matches is read. One that `touches` would be something else after a space, or a slip. */
const MODIFIERS: readonly { pattern: RegExp; touches?: boolean; read(found: Found): void }[] = [
  { pattern: /^depth/, read: readDepth },
  { pattern: /^[kd][hl]/, read: readSelection },
  { pattern: /^(?:cs|cf|df(?= *[<>=≥≤≠]|\d)|sf|even|odd)/, read: readScoring },
  { pattern: /^(?:k(?![a-bg-jn-qt-w])|d(?![a-bf-z%{]))/, touches: true, read: readSelection },
  { pattern: /^(?:!!p?|!p|!(?!=))/, read: readExplosion },
  // Before a sign, a bracket, dice or a number that ends the dice, "x" multiplies.
  {
    pattern: /^x(?:o|(?= *$| *[<>=≥≤≠),}*/[\]#]|[kcrmes]|d[hle]|\d+(?:[kcrm]|d[hle])))/,
    touches: true,
    read: readExplosion,
  },
  { pattern: /^(?:r[ro](?![abf-jlnpqt-w])|r(?![a-z])|r(?=[kx]|cs))/, read: readReroll },
  { pattern: /^(?:min|max)/, read: readClamp },
  // A comparison of the total cannot be followed by a modifier, so this one counts successes, as in "5d10>=8f1".
  { pattern: /^(?:[<>]=?|=)\d+(?:[fkr]|!(?!=))/, touches: true, read: readBareTarget },
  { pattern: /^f(?=[\d<>=])/, touches: true, read: readScoring },
  { pattern: /^s[ad]?(?![a-bg-jn-qt-w])/, touches: true, read: () => {} },
  { pattern: /^(?:uo?|mt?|ms)(?![a-z])/, touches: true, read: refuseUnsupported },
  { pattern: /^(?:e(?![a-jl-z])|(?:i[er]|m[ia]|p[hl]|[bwt])(?=\d))/, touches: true, read: refuseForeign },
];
/** The "-L" of `4d6-L`. */
const LESS_AN_END = /^- *[lh](?![\p{L}\p{N}_.(])/u;

/** Reads what follows the `d` of `4d6kh3`. */
export function readPool(reader: OperandReader, count: Expression, start: number): Expression {
  const { cursor } = reader;
  const draft = new PoolDraft(cursor, count);
  draft.set("count", count, start);
  if (isConstant(count) && count.min < 0) cursor.fail("a number of dice cannot be below 0", start);
  readDie(reader, draft);
  while (readModifier(reader, draft));
  refuseAmbiguousPool(cursor, draft, start, reader.isPasted);
  return draft.finish(start);
}

function readDie(reader: OperandReader, draft: PoolDraft): void {
  const { cursor } = reader;
  const start = cursor.next;
  const [, name, faces] = NAMED_DICE.find(([typed]) => cursor.take(typed)) ?? [];
  const shown = faces ?? readFaces(cursor);
  if (shown) {
    draft.shown = shown;
    draft.set("sides", constant(shown.length), start);
    draft.die = name ?? `{${shown}}`;
    return;
  }
  const written = cursor.take(/^%/) ? 100 : cursor.takeNumber();
  const sides =
    (written === undefined ? reader.bracketed() : constant(written)) ??
    cursor.expected('the number of sides, "%", "F" or faces in { } after "d"');
  draft.set("sides", sides, start);
  draft.die = sides;
}

function readFaces(cursor: Cursor): number[] | undefined {
  const opening = cursor.next;
  if (!cursor.takeText("{")) return undefined;
  const faces: number[] = [];
  do {
    const start = cursor.next;
    const sign = cursor.take(/^[-+]/) === "-" ? -1 : 1;
    const face = cursor.takeNumber() ?? cursor.expected("a whole number for a face");
    if (face > MAX_SIDES) cursor.fail(`a face may be at most ${grouped(MAX_SIDES)} either side of 0`, start);
    faces.push(sign * face + 0);
  } while (cursor.takeText(","));
  if (cursor.atEnd) cursor.fail('this "{" is never closed', opening);
  if (!cursor.takeText("}")) cursor.expected('"," or "}"');
  return faces;
}

/** Reads the next modifier of a pool, if there is one. */
function readModifier(reader: OperandReader, draft: PoolDraft): boolean {
  const { cursor, language } = reader;
  const at = cursor.next;
  const end = cursor.peek(LESS_AN_END)?.slice(-1);
  if (end && !language.names?.some(({ id }) => id.toLowerCase().split("-")[0] === end)) {
    cursor.take(LESS_AN_END);
    select({ reader, cursor, draft, mark: `d${end}`, at }, constant(1));
    return true;
  }
  const modifier = MODIFIERS.find(({ pattern, touches }) => (cursor.touching || !touches) && cursor.peek(pattern));
  if (!modifier) return false;
  const mark = modifier.read === readBareTarget ? "cs" : (cursor.take(modifier.pattern) as string);
  modifier.read({ reader, cursor, draft, mark, at });
  return true;
}

/** The number of a modifier, such as the 3 of `kh3`: digits, or a formula in brackets. */
function readAmount(reader: OperandReader): Expression | undefined {
  const { cursor } = reader;
  const start = cursor.next;
  const written = cursor.takeNumber();
  if (written !== undefined) return constant(written);
  const amount = cursor.touching ? reader.bracketed() : undefined;
  return amount && withoutDice(reader, amount, start);
}

function withoutDice({ cursor }: OperandReader, amount: Expression, start: number): Expression {
  if (amount.hasDice) cursor.fail("only the number of dice and their sides can be rolled", start);
  if (!amount.isWhole) cursor.fail("dice take whole numbers. Round this with floor, ceil or round", start);
  return amount;
}

/** Reads `>=8`, or a bare `8` for `=8`. Unless it `isNeeded`, a comparison after a space is about the total. */
export function readFaceTest(reader: OperandReader, isNeeded: boolean): FaceTest<Expression> | undefined {
  const { cursor } = reader;
  if (!isNeeded && !cursor.touching) return undefined;
  const symbol = cursor.take(COMPARISON);
  if (symbol === undefined) {
    const target = readAmount(reader);
    if (!target && isNeeded) cursor.expected('the faces that it applies to, such as ">=8" or "=1"');
    return target && { operator: "=", target };
  }
  const start = cursor.next;
  const negative = cursor.take(/^-\d{1,9}/);
  const target = negative
    ? constant(Number(negative) + 0)
    : (reader.bracketed() ?? reader.mention() ?? readAmount(reader));
  if (!target) return cursor.expected(`a face after "${symbol}"`);
  return { operator: operatorOf(symbol) as Comparison, target: withoutDice(reader, target, start) };
}

function readReroll({ reader, cursor, draft, mark, at }: Found): void {
  const start = cursor.next;
  const test = readFaceTest(reader, false) ?? { operator: "lowest" };
  if (mark === "r") refusePlainReroll(cursor, draft.text, test, at);
  if (mark === "ro") refuseStrictTest(cursor, draft.text + mark, test, start);
  if (hasTest(draft, "reroll") && !(draft.rerollsRepeat && mark === "rr")) {
    cursor.fail('only "rr" may come twice. For several faces give a range, as in "ro<=2"', at);
  }
  draft.rerollsRepeat = mark === "rr";
  draft.addTest("reroll", mark, test, at);
}

function readExplosion({ reader, cursor, draft, mark, at }: Found): void {
  const dice = draft.text;
  if (draft.modifier("explode")) cursor.fail("a die explodes in only one way", at);
  if (draft.die === "F") cursor.fail(`Fudge dice cannot explode. Leave out the "${mark}"`, at);
  if (draft.numbers.sides.max === 1)
    cursor.fail(`a die with 1 side would explode every time. Leave out the "${mark}"`, at);
  const detached = cursor.touching ? undefined : cursor.peek(/^\d+/);
  if (detached) {
    cursor.fail(
      `write "${dice}${mark}depth${detached}" for an explosion depth of ${detached}, or "${dice}${mark}+${detached}" to add it`,
    );
  }
  draft.compounds = mark.startsWith("!!");
  draft.penetrates = mark.endsWith("p");
  draft.numbers.depth = constant(mark === "xo" ? 1 : DEFAULT_EXPLOSION_DEPTH);

  const isFoundry = mark.startsWith("x");
  const start = cursor.next;
  const number = isFoundry ? undefined : cursor.takeNumber();
  if (number !== undefined) refuseNumberedExplosion(cursor, dice, mark, number, at);
  const test = isFoundry || cursor.peek(COMPARISON) ? readFaceTest(reader, false) : undefined;
  if (test && !isFoundry) refuseStrictTest(cursor, dice + mark, test, start);
  // A bare "x" is spelt out, so that nothing after it can be taken for a factor.
  const top = draft.shown ? constant(Math.max(...draft.shown)) : draft.numbers.sides;
  const spelt = isFoundry && isConstant(top) ? ({ operator: "=", target: top } as const) : undefined;
  draft.addTest("explode", mark, test ?? spelt ?? { operator: "highest" }, at);
}

function readDepth({ reader, cursor, draft, mark, at }: Found): void {
  if (!draft.modifier("explode")) cursor.fail('"depth" limits explosions, so it follows one, as in "1d6!depth3"', at);
  const start = cursor.next;
  const depth = readAmount(reader) ?? cursor.expected("how often a die may explode");
  if (draft.modifiers.some((each) => each.mark === "depth" || each.mark === "xo"))
    cursor.fail("these dice have a depth already", at);
  draft.set("depth", depth, start);
  // It may come last, so it takes the step of the modifier before it.
  draft.modifiers.push({ step: draft.modifiers[draft.modifiers.length - 1].step, mark, rest: [depth], at });
}

function readClamp({ reader, cursor, draft, mark, at }: Found): void {
  const key = mark as "min" | "max";
  if (draft.numbers[key]) cursor.fail(`"${mark}" comes once`, at);
  const amount = readAmount(reader) ?? cursor.expected(`a number after "${mark}"`);
  draft.set(key, amount, at);
  draft.modifiers.push({ step: "clamp", mark, rest: [amount], at });
}

function readSelection(found: Found): void {
  const { reader, mark } = found;
  const amount = mark.length === 1 && !reader.cursor.touching ? undefined : readAmount(reader);
  select({ ...found, mark: { k: "kh", d: "dl" }[mark] ?? mark }, amount ?? constant(1));
}

function select({ cursor, draft, mark, at }: Found, amount: Expression): void {
  const { numbers } = draft;
  const otherEnd = { dh: numbers.dl, dl: numbers.dh }[mark];
  if (draft.modifier("select") && (!otherEnd || numbers[mark as Selector])) {
    cursor.fail("dice take only one of kh, kl, dh and dl, or both dh and dl", at);
  }
  const canGrow = draft.modifier("explode")?.mark.startsWith("x");
  if ([numbers.count, amount, otherEnd ?? amount].every(isConstant)) {
    const count = numbers.count.min;
    const kept = mark.startsWith("k") ? amount.min : count - amount.min - (otherEnd?.min ?? 0);
    if (kept > count && !canGrow) cursor.fail(`cannot keep ${kept} when ${draft.text} rolls only ${count}`, at);
    if (kept < 1)
      cursor.fail(`"${mark}${amount.text}" leaves nothing of ${draft.text}. At least one die must count`, at);
  }
  draft.set(mark as Selector, amount, at);
  draft.modifiers.push({ step: "select", mark, rest: [amount], at });
}

function readBareTarget({ reader, cursor, draft, at }: Found): void {
  if (isScored(draft)) cursor.fail("dice are counted in only one way", at);
  const test = readFaceTest(reader, true) as FaceTest<Expression>;
  refuseStrictTest(cursor, `${draft.text}cs`, test, at);
  draft.addTest("success", "cs", test, at);
}

function readScoring({ reader, cursor, draft, mark, at }: Found): void {
  const use = mark === "df" || mark === "f" ? "failure" : mark === "sf" ? "subtract" : "success";
  if (use === "failure" && !hasTest(draft, "success")) {
    cursor.fail(`"${mark}" takes failures from a count of successes, so it follows one, as in "5d10cs>=6df=1"`, at);
  }
  if (use === "failure" ? hasTest(draft, "failure") : isScored(draft)) {
    cursor.fail(
      'dice are counted in only one way. To take failures from successes, write "df". Where "cs" and "cf" only ' +
        "mark criticals, as in Roll20, leave them out",
      at,
    );
  }
  const start = cursor.next;
  const test =
    mark === "even" || mark === "odd"
      ? ({ operator: mark } as const)
      : (readFaceTest(reader, true) as FaceTest<Expression>);
  if (mark === "f") refuseStrictTest(cursor, `${draft.text}df`, test, start);
  draft.addTest(use, mark === "f" ? "df" : mark, test, at);
}

function refuseUnsupported({ cursor, draft, mark, at }: Found): void {
  const advice =
    mark === "ms"
      ? `for a margin of success, subtract the target, as in "${draft.text} - 10"`
      : `${mark.startsWith("u") ? "unique" : "matching"} dice are not part of this notation`;
  cursor.fail(advice, at);
}

function refuseForeign({ cursor, draft, mark, at }: Found): void {
  const rest = cursor.touching ? (cursor.peek(/^[a-z\d<>=!]+/) ?? "") : "";
  const typed = draft.text + mark + rest;
  // After "x", a bare number would multiply.
  const faces = /^[<>=]/.test(rest) ? rest : `=${/^\d/.test(rest) ? "" : draft.highestFace}${rest}`;
  if (mark === "e") {
    const [again, once] = [`${draft.text}x${faces}`, `${draft.text}xo${faces}`];
    refuseTwoMeanings(cursor, at, typed, [again, "to explode again and again"], [once, "to explode once"]);
  }
  const ours = draft.text + FOREIGN_MARKS[mark] + (mark === "ie" ? faces : rest);
  cursor.fail(`"${typed}" is another roller's spelling. Write "${ours}"`, at);
}
