import { constant, type Expression } from "../expression.ts";
import type { Comparison } from "../operators.ts";
import type { FaceTest } from "../pool/rules.ts";
import { readBracketed, readMention } from "./read-term.ts";
import type { Reader } from "./reader.ts";
import { COMPARISON, operatorOf } from "./symbols.ts";

/** The number of a modifier, such as the 3 of `kh3`: digits, or a formula in brackets. */
export function readAmount(reader: Reader): Expression | undefined {
  const { cursor } = reader;
  const start = cursor.next;
  const written = cursor.takeNumber();
  if (written !== undefined) return constant(written);
  const amount = cursor.touching ? readBracketed(reader) : undefined;
  return amount && withoutDice(reader, amount, start);
}

function withoutDice({ cursor }: Reader, amount: Expression, start: number): Expression {
  if (amount.hasDice) cursor.fail("only the number of dice and their sides can be rolled", start);
  if (!amount.isWhole) cursor.fail("dice take whole numbers. Round this with floor, ceil or round", start);
  return amount;
}

/** Reads `>=8`, or a bare `8` for `=8`. Unless it `isNeeded`, a comparison after a space is about the total. */
export function readFaceTest(reader: Reader, isNeeded: boolean): FaceTest<Expression> | undefined {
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
    : (readBracketed(reader) ?? readMention(reader) ?? readAmount(reader));
  if (!target) return cursor.expected(`a face after "${symbol}"`);
  return { operator: operatorOf(symbol) as Comparison, target: withoutDice(reader, target, start) };
}
