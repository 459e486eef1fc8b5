import { grouped } from "../../common/text.ts";
import { allOf, anyOf, branch, constant, type Expression, FALSE, operation, TRUE } from "../expression.ts";
import type { Language, NameUse } from "../formula.ts";
import { MAX_NESTING, MAX_TOTAL } from "../limits.ts";
import { isDivision, type Operator } from "../operators.ts";
import { Cursor } from "./cursor.ts";
import { Fractions } from "./fractions.ts";
import { startsName } from "./read-name.ts";
import { readTerm } from "./read-term.ts";
import { COMPARISON, operatorOf } from "./symbols.ts";

/** A word ends where an id could not go on. */
const OR = /^(?:or(?![\p{L}\p{M}\p{N}_])|\|\|)/u;
const AND = /^(?:and(?![\p{L}\p{M}\p{N}_])|&&)/u;
const NOT = /^not(?![\p{L}\p{M}\p{N}_])/u;
const ADD = /^[+-]/;
const MULTIPLY = /^(?:[*/]|x(?![a-ce-z]))/;
/** What a virtual tabletop's chat wants before and after a roll. */
const CHAT_COMMAND = /^\/(?:(?:gm|blind|self|public)?roll|r|gr|gmr|br|sr|pr)(?= |$|\d)/;
const COMMENT = /^#[^\]]*/;

/** One method for each level of precedence, loosest first. */
export class Reader {
  readonly cursor: Cursor;
  readonly language: Language;
  readonly fractions: Fractions;
  readonly uses: NameUse[] = [];
  readonly warnings: string[] = [];
  /** How many have been read so far. */
  dice = 0;
  private nesting = 0;

  constructor(text: string, language: Language) {
    this.cursor = new Cursor(text, language.title ?? "Formula");
    this.language = language;
    this.fractions = new Fractions(this.cursor, language.numbers !== "whole");
  }

  whole(): Expression {
    const { cursor } = this;
    const start = cursor.next;
    const expression = this.pasted();
    if (cursor.peek(/^\)/)) cursor.fail('this ")" has no "(" before it');
    if (!cursor.atEnd) this.refuseLeftover("the end");
    this.fractions.check(expression);
    return this.language.want === "truth" ? this.truth(expression, start) : expression;
  }

  /** A formula, perhaps with the command and comment of a chat message. */
  pasted(): Expression {
    const isCommand = this.language.dice && this.cursor.take(CHAT_COMMAND);
    const expression = this.either();
    if (isCommand) this.cursor.take(COMMENT);
    return expression;
  }

  either(): Expression {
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
    if (!this.cursor.peek(NOT) || startsName(this)) return this.comparison();
    this.cursor.take(NOT);
    const next = this.cursor.next;
    const operand = this.nested(start, () => this.truth(this.negation(), next));
    return branch(`not ${operand.text}`, operand, FALSE, TRUE);
  }

  private comparison(): Expression {
    const left = this.sum();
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
    if (sign === undefined) return this.withinLimit(readTerm(this), start);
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
    const operator = symbol === "/" ? this.fractions.division(at) : operatorOf(symbol);
    const start = this.cursor.next;
    return this.withinLimit(this.applied(operator, left, operand(), start), at);
  }

  applied(operator: Operator, left: Expression, right: Expression, rightAt: number): Expression {
    if (isDivision(operator) && !right.hasNames && right.min <= 0 && right.max >= 0) {
      const range = right.min === right.max ? "is 0" : `runs from ${right.min} to ${right.max}`;
      this.cursor.fail(`a divisor must be always above 0 or always below it, and this one ${range}`, rightAt);
    }
    return operation(operator, left, right);
  }

  nested<T>(start: number, read: () => T): T {
    if (++this.nesting > MAX_NESTING)
      this.cursor.fail(`brackets and signs may nest at most ${MAX_NESTING} deep`, start);
    const inner = read();
    this.nesting--;
    return inner;
  }

  /** Takes the bracket that closes the one at `start`. */
  close(opening: string, closing: string, start: number): void {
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
    if (cursor.peek(/^,\d/)) cursor.fail('numbers are written with no separators, and with "." for a decimal point');
    if (cursor.peek(/^(?:[\d(]|d *[\d%f])/)) {
      cursor.fail('an operator is missing before this. Write "+" to add or "*" to multiply; a number has no spaces');
    }
    if (cursor.peek(/^%/)) cursor.fail('for a remainder, write "mod(a, b)"');
    const logic = this.language.names ? ', "and", "or"' : "";
    return cursor.expected(`an operator (+ - * /), a comparison${logic} or ${closing}`);
  }
}
