import { grouped } from "../../common/text.ts";
import { constant, type Expression, isConstant } from "../expression.ts";
import { MAX_DICE, MAX_SIDES } from "../limits.ts";
import { PoolDraft } from "./pool-draft.ts";
import { warnOfOtherMeanings } from "./pool-warnings.ts";
import { readModifier } from "./read-modifier.ts";
import { readBracketed } from "./read-term.ts";
import type { Reader } from "./reader.ts";

/** Dice with a name of their own: how each is typed, its standard spelling, and its faces. */
const NAMED_DICE: readonly (readonly [RegExp, string, readonly number[]])[] = [
  [/^f\.1/, "F.1", [-1, 0, 0, 0, 0, 1]],
  [/^f(?:\.2)?/, "F", [-1, 0, 1]],
  [/^c(?![a-z])/, "{0,1}", [0, 1]],
];

/** Reads what follows the `d` of `4d6!kh3`. */
export function readPool(reader: Reader, count: Expression, start: number): Expression {
  const { cursor } = reader;
  const draft = new PoolDraft(cursor, count);
  draft.set("count", count, start);
  if (isConstant(count) && count.min < 0) cursor.fail("a number of dice cannot be below 0", start);
  if (!count.hasNames) reader.dice += Math.max(0, count.max);
  if (reader.dice > MAX_DICE) cursor.fail(`an expression may roll at most ${grouped(MAX_DICE)} dice`, start);
  readDie(reader, draft);
  while (readModifier(reader, draft));
  // A plain "!" has always made one die of a die's explosions where some dice are kept.
  if (draft.selects && draft.explosion?.mark.startsWith("!")) draft.compounds = true;
  warnOfOtherMeanings(reader, draft);
  return draft.finish(start);
}

function readDie(reader: Reader, draft: PoolDraft): void {
  const { cursor } = reader;
  const start = cursor.next;
  const [, name, faces] = NAMED_DICE.find(([typed]) => cursor.take(typed)) ?? [];
  const shown = faces ?? readFaces(reader);
  if (shown) {
    draft.shown = shown;
    draft.set("sides", constant(shown.length), start);
    draft.spelling.push(name ?? `{${shown}}`);
    return;
  }
  const written = cursor.take(/^%/) ? 100 : cursor.takeNumber();
  const sides =
    (written === undefined ? readBracketed(reader) : constant(written)) ??
    cursor.expected('the number of sides, "%", "F" or faces in { } after "d"');
  draft.set("sides", sides, start);
  draft.spelling.push(sides);
}

function readFaces(reader: Reader): number[] | undefined {
  const { cursor } = reader;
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
