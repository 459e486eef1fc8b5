import { constant, type Expression } from "../expression.ts";
import type { Comparison } from "../operators.ts";
import { callText, readList } from "./read-call.ts";
import { readFaceTest } from "./read-face-test.ts";
import type { Reader } from "./reader.ts";
import { COMPARISON } from "./symbols.ts";

/** Rolls in braces, as in `{1d8!, 1d6!}kh`: their sum, the highest or lowest of them, or a count of those that pass. */
export function readGroup(reader: Reader): Expression | undefined {
  const { cursor, language } = reader;
  const start = cursor.next;
  if (!language.dice || !cursor.takeText("{")) return undefined;
  const given = readList(reader, start);
  reader.close("{", "}", start);
  const joined = (operator: "+" | "min" | "max", parts: readonly Expression[]): Expression =>
    parts.reduce((left, right) => reader.applied(operator, left, right, start));
  const sumOf = (parts: readonly Expression[]): Expression => {
    const sum = joined("+", parts.map(bracketed));
    return parts.length > 1 ? bracketed(sum) : sum;
  };
  const rolls = given.map(({ value }) => value);
  const at = cursor.next;
  if (!cursor.touching) return sumOf(rolls);
  const mark = cursor.take(/^(?:[kd][hl]?|cs)/);
  if (cursor.peek(COMPARISON) && mark !== "cs") {
    cursor.fail(
      'dice rollers disagree about this. Put "cs" before it to count the rolls that pass, or a space to compare the total',
    );
  }
  if (!mark) return sumOf(rolls);
  if (rolls.length === 1) cursor.fail("put commas between the rolls of a group. One pool holds one kind of dice", at);
  if (mark === "cs") {
    const { operator, target = constant(0) } = readFaceTest(reader, true) ?? {};
    // The target is repeated for each roll, so groups inside it would multiply.
    if ("operands" in target) cursor.fail("a group's target is one number or name", at);
    return sumOf(
      rolls.map((roll) =>
        reader.applied(operator as Comparison, roll.type === "truth" ? bracketed(roll) : roll, target, at),
      ),
    );
  }
  const amount = cursor.takeNumber() ?? 1;
  if ((mark[0] === "k" ? amount : rolls.length - amount) !== 1)
    cursor.fail("a group can keep only one of its rolls", at);
  const operator = mark === "kl" || mark === "dh" ? "min" : "max";
  return { ...joined(operator, rolls), text: callText(operator, given) };
}

function bracketed(expression: Expression): Expression {
  return { ...expression, text: `(${expression.text})` };
}
