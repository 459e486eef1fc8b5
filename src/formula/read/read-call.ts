import { own } from "../../common/plain.ts";
import { suggest } from "../../common/suggest.ts";
import { counted, quote } from "../../common/text.ts";
import { allOf, anyOf, branch, type Expression, unary } from "../expression.ts";
import type { Operator, UnaryOperator } from "../operators.ts";
import type { Reader } from "./reader.ts";

interface Argument {
  readonly value: Expression;
  readonly at: number;
}

interface BuiltIn {
  /** How many arguments, or with `orMore` the fewest. */
  readonly takes: number;
  readonly orMore?: boolean;
  readonly rounds?: boolean;
  make(reader: Reader, given: readonly Argument[]): Expression;
}

const ofOne = (operator: UnaryOperator): BuiltIn => ({
  takes: 1,
  rounds: operator !== "abs",
  make: (_, [{ value }]) => unary(operator, value),
});

const ofSeveral = (operator: Operator): BuiltIn => ({
  takes: 2,
  orMore: operator !== "mod",
  make: (reader, [first, ...others]) =>
    others.reduce((left, { value, at }) => reader.applied(operator, left, value, at), first.value),
});

const ofTruths = (join: typeof allOf): BuiltIn => ({
  takes: 2,
  orMore: true,
  make: (reader, given) => given.map(({ value, at }) => reader.truth(value, at)).reduce((a, b) => join(a, b)),
});

const BUILT_IN: Readonly<Record<string, BuiltIn>> = {
  min: ofSeveral("min"),
  max: ofSeveral("max"),
  abs: ofOne("abs"),
  floor: ofOne("floor"),
  ceil: ofOne("ceil"),
  round: ofOne("round"),
  mod: ofSeveral("mod"),
  if: {
    takes: 3,
    make: (reader, [{ value, at }, then, otherwise]) =>
      branch("", reader.truth(value, at), then.value, otherwise.value),
  },
  and: ofTruths(allOf),
  or: ofTruths(anyOf),
};

/** Reads a call of one of the language's own functions, if one comes next. The caller's functions come first. */
export function readBuiltIn(reader: Reader): Expression | undefined {
  const { cursor, language, fractions } = reader;
  const start = cursor.next;
  const word = cursor.peek(/^[a-z]+(?= *\()/);
  const builtIn = word === undefined ? undefined : own(BUILT_IN, word);
  if (!word || !builtIn || language.names?.some(({ id, takes }) => id === word && takes)) return undefined;
  cursor.takeText(word);
  const { takes, orMore, rounds = false } = builtIn;
  const given = fractions.within(rounds || fractions.areKept, () => readArguments(reader, word, start, takes, orMore));
  return { ...builtIn.make(reader, given), text: callText(word, given) };
}

export function readArguments(reader: Reader, name: string, start: number, takes: number, orMore = false): Argument[] {
  const { cursor } = reader;
  const opening = cursor.next;
  if (!cursor.takeText("(")) cursor.expected(`"(" after the function ${name}`);
  const given = readList(reader, opening);
  reader.close("(", ")", opening);
  if (given.length < takes || (given.length > takes && !orMore)) {
    cursor.fail(`${name} takes ${counted(takes, "value")}${orMore ? " or more" : ""}, not ${given.length}`, start);
  }
  return given;
}

/** Formulas with commas between them. */
export function readList(reader: Reader, opening: number): Argument[] {
  return reader.nested(opening, () => {
    const given: Argument[] = [];
    do given.push({ at: reader.cursor.next, value: reader.either() });
    while (reader.cursor.takeText(","));
    return given;
  });
}

export function callText(name: string, given: readonly Argument[]): string {
  return `${name}(${given.map(({ value }) => value.text).join(", ")})`;
}

export function refuseFunction({ cursor, language: { names = [] } }: Reader, word: string): never {
  const known = [...Object.keys(BUILT_IN), ...names.filter(({ takes }) => takes).map(({ id }) => id)];
  return cursor.fail(`there is no function ${quote(word)}. ${suggest(word, known)}`);
}
