// The grammar of formulas, by recursive descent. Dice and their modifiers are read in pool-notation.ts.
import { own } from "../../common/plain.ts";
import { suggest } from "../../common/suggest.ts";
import { counted, grouped, quote } from "../../common/text.ts";
import {
  allOf,
  anyOf,
  branch,
  constant,
  contentsOf,
  type Expression,
  FALSE,
  group,
  operation,
  TRUE,
  TRUTH_BOUNDS,
  UNBOUNDED,
  unary,
  type ValueType,
} from "../expression.ts";
import { MAX_DICE, MAX_NESTING, MAX_TOTAL } from "../limits.ts";
import { type Comparison, isDivision, type Operator, type UnaryOperator } from "../operators.ts";
import { COMPARISON, Cursor, operatorOf } from "./cursor.ts";
import { Fractions } from "./fractions.ts";
import { type Name, type NameUse, nextWord, refuseUnknown, startsName, takeName } from "./names.ts";
import { type OperandReader, readFaceTest, readPool } from "./pool-notation.ts";

/** What one use of the language allows. */
export interface Language {
  readonly names?: readonly Name[];
  /**
   * With "decimal", the default, `7/2` is 3.5. With "whole", as in dice notation, it is 3 except inside `floor`, `ceil`
   * and `round`, and the formula must come to a whole number.
   */
  readonly numbers?: "decimal" | "whole";
  /** Whether it may roll dice. By default it may not. */
  readonly dice?: boolean;
  /** "truth" refuses a formula that is a number. */
  readonly want?: ValueType;
  /** What an error calls it. By default, "Formula". */
  readonly title?: string;
}

/** A word ends where an id could not go on. */
const OR = /^(?:or(?![\p{L}\p{M}\p{N}_])|\|\|)/u;
const AND = /^(?:and(?![\p{L}\p{M}\p{N}_])|&&)/u;
const NOT = /^not(?![\p{L}\p{M}\p{N}_])/u;
/** Where the caller has a function `in` of two operands, it stands between them. */
const IN = /^in(?![\p{L}\p{M}\p{N}_])/u;
const ADD = /^[+-]/;
const MULTIPLY = /^(?:[*/]|x(?![a-ce-z]))/;
/** What a virtual tabletop's chat wants before and after a roll. */
const CHAT_COMMAND = /^\/(?:(?:gm|blind|self|public)?roll|r|gr|gmr|br|sr|pr)(?= |$|\d)/;
const COMMENT = /^#[^\]]*/;
/** German rules write "W". */
const DICE = /^[dw](?:(?![a-eg-z])|c(?![a-z]))/;
/** Where there are names, a "d" that starts a word is more likely a slip for one of them. */
const DICE_AMONG_NAMES = /^[dw](?:[\d%({]|f(?![a-z]))/;
const LABEL = /^\[(?!\[)[^\]]*\]/;
const LABEL_OF_NUMBERS = /^\[[-+*/d ]*\d[-+*/d\d ]*\]/;
const NO_SEPARATORS = 'numbers are written with no separators, and with "." for a decimal point';

/** It has one method for each level of precedence, loosest first, and then one for each kind of term. */
export class Reader implements OperandReader {
  readonly cursor: Cursor;
  readonly language: Language;
  readonly uses: NameUse[] = [];
  isPasted = false;
  private readonly fractions: Fractions;
  private diceSoFar = 0;
  private nesting = 0;

  constructor(text: string, language: Language) {
    this.cursor = new Cursor(text, language.title ?? "Formula");
    this.language = language;
    this.fractions = new Fractions(this.cursor, language.numbers !== "whole");
  }

  formula(): Expression {
    const { cursor } = this;
    const start = cursor.next;
    const expression = this.chatMessage();
    if (cursor.peek(/^\)/)) cursor.fail('this ")" has no "(" before it');
    if (!cursor.atEnd) this.refuseLeftover("the end");
    this.fractions.check(expression);
    return this.language.want === "truth" ? this.truth(expression, start) : expression;
  }

  /** A formula, perhaps with the command and comment of a chat message. */
  private chatMessage(): Expression {
    const isCommand = this.language.dice && this.cursor.take(CHAT_COMMAND);
    if (isCommand) this.isPasted = true;
    const expression = this.either();
    if (isCommand) this.cursor.take(COMMENT);
    return expression;
  }

  private either(): Expression {
    return this.logic(OR, () => this.both(), anyOf);
  }

  private both(): Expression {
    return this.logic(AND, () => this.negation(), allOf);
  }

  private logic(word: RegExp, operand: () => Expression, join: typeof allOf): Expression {
    const start = this.cursor.next;
    let left = operand();
    while (this.cursor.take(word)) {
      const next = this.cursor.next;
      left = join(this.truth(left, start), this.truth(operand(), next));
    }
    return left;
  }

  private negation(): Expression {
    const start = this.cursor.next;
    if (!this.cursor.peek(NOT) || startsName(this.cursor, this.language.names ?? [])) return this.comparison();
    this.cursor.take(NOT);
    const next = this.cursor.next;
    const operand = this.nested(start, () => this.truth(this.negation(), next));
    return branch(`not ${operand.text}`, operand, FALSE, TRUE);
  }

  private comparison(): Expression {
    const left = this.sum();
    const index = this.language.names?.findIndex(({ id, takes }) => id === "in" && takes === 2) ?? -1;
    if (index >= 0 && this.cursor.take(IN)) {
      const operands = [left, this.sum()];
      const text = `${left.text} in ${operands[1].text}`;
      return {
        kind: "call",
        index,
        operands,
        text,
        type: "truth",
        isWhole: true,
        ...contentsOf(operands),
        hasNames: true,
        ...TRUTH_BOUNDS,
      };
    }
    const compared = this.joined(left, COMPARISON, () => this.sum());
    if (this.cursor.peek(COMPARISON)) {
      this.cursor.fail('comparisons cannot be chained. Make one at a time, and join them with "and"');
    }
    return compared ?? left;
  }

  private sum(): Expression {
    return this.chain(ADD, () => this.chain(MULTIPLY, () => this.signed()));
  }

  private signed(): Expression {
    const start = this.cursor.next;
    const sign = this.cursor.take(ADD);
    if (sign === undefined) return this.withinLimit(this.term(), start);
    const inner = this.nested(start, () => this.signed());
    return sign === "-" ? { ...operation("-", constant(0), inner), text: `-${inner.text}` } : inner;
  }

  private chain(operators: RegExp, operand: () => Expression): Expression {
    let left = operand();
    for (;;) {
      const longer = this.joined(left, operators, operand);
      if (longer === undefined) return left;
      left = longer;
    }
  }

  /** `left` with the next operator and its operand, if it is one of these operators. */
  private joined(left: Expression, operators: RegExp, operand: () => Expression): Expression | undefined {
    const at = this.cursor.next;
    const symbol = this.cursor.take(operators);
    if (symbol === undefined) return undefined;
    const operator = symbol === "/" ? this.fractions.division() : operatorOf(symbol);
    const start = this.cursor.next;
    return this.withinLimit(this.applied(operator, left, operand(), start, at), at);
  }

  /** A number, a name, a call, dice or something in brackets, with any labels such as `[fire]`. */
  private term(): Expression {
    const { cursor } = this;
    const term = this.builtIn() ?? this.mention() ?? this.group() ?? this.numberOrDice();
    for (; cursor.peek(LABEL); cursor.take(LABEL)) {
      if (cursor.peek(LABEL_OF_NUMBERS)) cursor.fail('"[ ]" holds a label, which counts for nothing. Use "( )"');
    }
    return term;
  }

  mention(): Expression | undefined {
    const { cursor, language, fractions } = this;
    const start = cursor.next;
    const use = language.names && takeName(cursor, language.names);
    if (!use) return undefined;
    this.uses.push(use);
    const { index } = use;
    const name = language.names?.[index] as Name;
    const { id, type = "number", isWhole = type === "truth" || language.numbers === "whole", isDice = false } = name;
    if (isDice && !language.dice) cursor.fail(`${id} stands for dice, and no dice can be rolled here`, start);
    const part = { index, type, isWhole, hasNames: true, ...(type === "truth" ? TRUTH_BOUNDS : UNBOUNDED) };
    const { takes } = name;
    if (!takes) return fractions.noteTerm({ kind: "name", text: id, hasDice: isDice, ...part }, start);
    const given = fractions.within(false, () => this.argumentsOf(id, start, takes));
    const operands = given.map(({ value }) => value);
    const hasDice = isDice || contentsOf(operands).hasDice;
    return fractions.noteTerm({ kind: "call", text: callText(id, given), operands, hasDice, ...part }, start);
  }

  bracketed(): Expression | undefined {
    const start = this.cursor.next;
    const opening = this.cursor.take(this.language.dice ? /^(?:\(|\[\[)/ : /^\(/);
    if (opening === undefined) return undefined;
    this.isPasted ||= opening === "[[";
    const inner = this.nested(start, () => (opening === "(" ? this.either() : this.chatMessage()));
    this.close(opening, opening === "(" ? ")" : "]]", start);
    return inBrackets(inner);
  }

  /** A number or brackets, which may turn out to be a number of dice. */
  private numberOrDice(): Expression {
    const { cursor, language } = this;
    const start = cursor.next;
    const count = this.bracketed() ?? this.number();
    const isDice = cursor.peek(language.names && !count ? DICE_AMONG_NAMES : DICE);
    // On their own, "DC" and "DF" are far likelier to be a difficulty and a defence than a coin and a Fudge die.
    const isWord = cursor.peek(/^[dw] *[cf]/) && !cursor.rest.startsWith("dF") && !(count && cursor.touching);
    if (!isDice || isWord) return count ?? this.word();
    if (!language.dice) cursor.fail("no dice can be rolled here", start);
    const dice = count ?? constant(1);
    if (!dice.hasNames) this.diceSoFar += Math.max(0, dice.max);
    if (this.diceSoFar > MAX_DICE) cursor.fail(`an expression may roll at most ${grouped(MAX_DICE)} dice`, start);
    cursor.take(/^[dw]/);
    return readPool(this, dice, start);
  }

  private number(): Expression | undefined {
    const { cursor } = this;
    const start = cursor.next;
    const typed = cursor.take(/^(?:\d+(?:\.\d+)?|\.\d+)(?: ?%)?/)?.replace(" ", "");
    if (typed === undefined) return undefined;
    const value = Number(typed.replace("%", "e-2"));
    if (value > MAX_TOTAL) cursor.fail(`a number may be at most ${grouped(MAX_TOTAL)}`, start);
    if (this.language.numbers === "whole" && /^[1-9]\d{0,2}\.\d\d0$/.test(typed)) {
      cursor.fail(`"${typed}" could be two numbers. Write "${typed.replace(".", "")}" or "${value}"`, start);
    }
    const mark = typed.search(/[.%]/);
    return this.fractions.noteTerm(constant(value, mark < 0 ? undefined : typed), start + mark);
  }

  /** `true` or `false`. Any other word that comes this far is a mistake. */
  private word(): Expression {
    const { cursor } = this;
    const { names } = this.language;
    const word = nextWord(cursor);
    const truth = [TRUE, FALSE].find(({ text }) => text === word?.toLowerCase());
    if (truth && cursor.takeText(truth.text)) return truth;
    if (word && cursor.rest[word.length] === "(") {
      const known = [...Object.keys(BUILT_IN), ...(names ?? []).filter(({ takes }) => takes).map(({ id }) => id)];
      cursor.fail(`there is no function ${quote(word)}. ${suggest(word, known)}`);
    }
    if (word && names && !/^(?:and|or|not)$/i.test(word)) refuseUnknown(cursor, names, word);
    return cursor.expected(names ? "a name or a number" : 'a number or dice, such as "3" or "2d6"');
  }

  /** A call of one of the language's own functions, unless the caller has a function of that name. */
  private builtIn(): Expression | undefined {
    const { cursor, language, fractions } = this;
    const start = cursor.next;
    const word = cursor.peek(/^[a-z]+(?= *\()/);
    const builtIn = word === undefined ? undefined : own(BUILT_IN, word);
    if (!word || !builtIn || language.names?.some(({ id, takes }) => id === word && takes)) return undefined;
    cursor.takeText(word);
    const { takes, orMore, rounds = false } = builtIn;
    const given = fractions.within(rounds || fractions.areKept, () => this.argumentsOf(word, start, takes, orMore));
    return { ...builtIn.make(this, given), text: callText(word, given) };
  }

  private argumentsOf(name: string, start: number, takes: number, orMore = false): Argument[] {
    const { cursor } = this;
    const opening = cursor.next;
    if (!cursor.takeText("(")) cursor.expected(`"(" after the function ${name}`);
    const given = this.list(opening, orMore ? undefined : takes);
    this.close("(", ")", opening);
    if (given.length < takes || (given.length > takes && !orMore)) {
      cursor.fail(`${name} takes ${counted(takes, "value")}${orMore ? " or more" : ""}, not ${given.length}`, start);
    }
    return given;
  }

  /** Formulas with commas between them. `wanted` is their number, where that is fixed. */
  private list(opening: number, wanted?: number): Argument[] {
    const { cursor } = this;
    const given: Argument[] = [];
    this.nested(opening, () => {
      do given.push({ at: cursor.next, value: this.either() });
      while (cursor.takeText(","));
    });
    refuseCommaInNumber(cursor, given, wanted);
    return given;
  }

  /** Rolls in braces, as in `{1d8!, 1d6!}kh`: their sum, the best or worst of them, or a count of those that pass. */
  private group(): Expression | undefined {
    const { cursor } = this;
    const start = cursor.next;
    if (!this.language.dice || !cursor.takeText("{")) return undefined;
    const given = this.list(start);
    this.close("{", "}", start);
    const joined = (operator: "+" | "min" | "max", parts: readonly Expression[]): Expression =>
      parts.reduce((left, right) => this.applied(operator, left, right, start));
    const sumOf = (parts: readonly Expression[]): Expression =>
      parts.length > 1 ? inBrackets(joined("+", parts.map(inBrackets))) : inBrackets(parts[0]);
    const rolls = given.map(({ value }) => value);
    const at = cursor.next;
    if (!cursor.touching) return sumOf(rolls);
    const mark = cursor.take(/^(?:[kd][hl]?|cs)/);
    if (mark && rolls.length === 1) {
      cursor.fail("put commas between the rolls of a group. One pool holds one kind of dice", at);
    }
    if (mark === "cs") {
      const { operator, target = constant(0) } = readFaceTest(this, true) ?? {};
      // The target is repeated for each roll, so groups inside it would multiply.
      if ("operands" in target) cursor.fail("a group's target is one number or name", at);
      const passes = (roll: Expression): Expression =>
        this.applied(operator as Comparison, roll.type === "truth" ? inBrackets(roll) : roll, target, at);
      return sumOf(rolls.map(passes));
    }
    const amount = mark ? (cursor.takeNumber() ?? 1) : 0;
    const count = mark?.startsWith("k") ? amount : rolls.length - amount;
    if (count < 1 || count > rolls.length) cursor.fail(`this group can keep from 1 to ${rolls.length} rolls`, at);
    if (cursor.touching && cursor.peek(COMPARISON) && (!mark || count > 1)) {
      cursor.fail(
        'dice rollers disagree about this. Put "cs" before it to count the rolls that pass, or a space to compare the total',
      );
    }
    if (count === rolls.length) return sumOf(rolls);
    const end = mark === "kl" || mark === "dh" ? "lowest" : "highest";
    if (count > 1) return group(`{${rolls.map(({ text }) => text).join(", ")}}k${end[0]}${count}`, rolls, end, count);
    const operator = end === "lowest" ? "min" : "max";
    return { ...joined(operator, rolls), text: callText(operator, given) };
  }

  applied(operator: Operator, left: Expression, right: Expression, rightAt: number, at = rightAt): Expression {
    if (isDivision(operator) && !right.hasNames && right.min <= 0 && right.max >= 0) {
      const range = right.min === right.max ? "is 0" : `runs from ${right.min} to ${right.max}`;
      this.cursor.fail(`a divisor must be always above 0 or always below it, and this one ${range}`, rightAt);
    }
    return this.fractions.noteOperation(operation(operator, left, right), at);
  }

  private nested<T>(start: number, read: () => T): T {
    if (++this.nesting > MAX_NESTING)
      this.cursor.fail(`brackets and signs may nest at most ${MAX_NESTING} deep`, start);
    const inner = read();
    this.nesting--;
    return inner;
  }

  /** Takes the bracket that closes the one at `start`. */
  private close(opening: string, closing: string, start: number): void {
    if (this.cursor.atEnd) this.cursor.fail(`this "${opening}" is never closed`, start);
    if (!this.cursor.takeText(closing)) this.refuseLeftover(`"${closing}"`);
  }

  truth(expression: Expression, at: number): Expression {
    if (expression.type === "truth") return expression;
    const shown = expression.text.length > 40 ? "..." : expression.text;
    this.cursor.fail(`this is a number, where a yes or no is needed. Compare it, as in "${shown} > 0"`, at);
  }

  private withinLimit(expression: Expression, at: number): Expression {
    if (!expression.hasNames && Math.max(expression.max, -expression.min) > MAX_TOTAL) {
      this.cursor.fail(`totals must stay within ${grouped(MAX_TOTAL)} either side of 0, and this can go further`, at);
    }
    return expression;
  }

  private refuseLeftover(closing: string): never {
    const { cursor } = this;
    if (cursor.peek(/^,\d/)) cursor.fail(NO_SEPARATORS);
    if (cursor.peek(/^(?:[\d(]|d *[\d%f])/)) {
      cursor.fail('an operator is missing before this. Write "+" to add or "*" to multiply; a number has no spaces');
    }
    if (cursor.peek(/^%/)) cursor.fail('for a remainder, write "mod(a, b)". For a percentage, write "a * b / 100"');
    const logic = this.language.names ? ', "and", "or"' : "";
    return cursor.expected(`an operator (+ - * /), a comparison${logic} or ${closing}`);
  }
}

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

function callText(name: string, given: readonly Argument[]): string {
  return `${name}(${given.map(({ value }) => value.text).join(", ")})`;
}

function inBrackets(expression: Expression): Expression {
  return { ...expression, text: `(${expression.text})` };
}

/** Refuses a comma between digits that may belong to the number, as in `min(hp, 1,000)` or `max(1, hp * 1,5)`. */
function refuseCommaInNumber(cursor: Cursor, given: readonly Argument[], wanted: number | undefined): void {
  const tight = given.slice(1).filter(({ at }) => /^\d,\d$/.test(cursor.between(at - 2, at + 1)));
  const isSpacedElsewhere = given.slice(1).some(({ at }) => cursor.between(at - 1, at) === "");
  const hasOneToSpare = given.length > (wanted ?? 2);
  for (const { at } of tight) {
    const digits = /^\d+/.exec(cursor.between(at, at + 4))?.[0] ?? "";
    const isSuspect =
      digits.length === 3
        ? digits.startsWith("0") || hasOneToSpare || isSpacedElsewhere
        : hasOneToSpare && (isSpacedElsewhere || wanted !== undefined);
    if (isSuspect) cursor.fail(`${NO_SEPARATORS}. Between two values, put a space after the comma`, at - 1);
  }
}
