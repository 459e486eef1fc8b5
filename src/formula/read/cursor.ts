import { InputError } from "../../common/input-error.ts";
import { grouped } from "../../common/text.ts";
import { MAX_CHARACTERS, MAX_TOTAL } from "../limits.ts";
import type { Operator } from "../operators.ts";

export const COMPARISON = /^(?:[<>=!]=|<>|[<>=≥≤≠])/;
const SYNONYMS: Readonly<Record<string, Operator>> = { x: "*", "==": "=", "≥": ">=", "≤": "<=", "≠": "!=", "<>": "!=" };

export function operatorOf(symbol: string): Operator {
  return SYNONYMS[symbol] ?? (symbol as Operator);
}

const FULL_WIDTH = /[\uff01-\uff5e]/u;
const FULL_WIDTH_OFFSET = 0xfee0;
const WIDE = /[\uff01-\uff5e\u3041-\u30ff\p{Script=Han}\uac00-\ud7a3]/u;
const UNPRINTABLE = /\p{C}/u;
/** Characters shown either side of a fault, so that the caret stays under it in a narrow terminal. */
const CONTEXT = 60;

/** Folds a character to its ASCII form. It gives one character for one, so that positions hold. Unicode's own folding would read `1d6²` as `1d62`. */
function plain(character: string): string {
  if (/\s/u.test(character)) return " ";
  if (/[\u2010-\u2013\u2212]/u.test(character)) return "-";
  if (character === "×") return "*";
  if (character === "÷") return "/";
  if (FULL_WIDTH.test(character)) return plain(String.fromCharCode(character.charCodeAt(0) - FULL_WIDTH_OFFSET));
  if (/[A-Z]/.test(character)) return character.toLowerCase();
  if (character.length === 1) return character;
  return /\p{L}/u.test(character) ? "\u00aa" : "\ufffd";
}

function printable(character: string): string {
  if (/\s/u.test(character)) return " ";
  return UNPRINTABLE.test(character) ? "\ufffd" : character;
}

/** A fault in a formula. Its `problem` shows the text with a caret under the fault. */
export class FormulaError extends InputError {
  /** Where in the text the fault starts, for an editor to mark. */
  readonly offset: number;
  /** What is wrong, in one line with no caret. */
  readonly reason: string;

  constructor(problem: string, reason: string, offset: number) {
    super(problem);
    this.reason = reason;
    this.offset = offset;
  }
}

/** A place in a formula, which it reads as lower-case ASCII and quotes as it was typed. */
export class Cursor {
  private readonly typed: readonly string[];
  private readonly text: string;
  private readonly title: string;
  private position = 0;

  constructor(notation: string, title: string) {
    this.title = title;
    this.typed = [...notation.slice(0, 2 * MAX_CHARACTERS + 1)];
    this.text = this.typed.map(plain).join("");
    if (this.typed.length > MAX_CHARACTERS) {
      this.fail(`an expression may be at most ${grouped(MAX_CHARACTERS)} characters long`, MAX_CHARACTERS);
    }
  }

  /** Where the next character that is not a space stands. */
  get next(): number {
    let next = this.position;
    while (this.text[next] === " ") next++;
    return next;
  }

  get atEnd(): boolean {
    return this.next === this.text.length;
  }

  /** Whether what comes next follows with no space. */
  get touching(): boolean {
    return this.next === this.position;
  }

  /** What the pattern, which must start with `^`, matches after any spaces. */
  peek(pattern: RegExp): string | undefined {
    return pattern.exec(this.text.slice(this.next))?.[0];
  }

  take(pattern: RegExp): string | undefined {
    const found = this.peek(pattern);
    if (found !== undefined) this.position = this.next + found.length;
    return found;
  }

  takeText(text: string): boolean {
    const found = this.text.startsWith(text, this.next);
    if (found) this.position = this.next + text.length;
    return found;
  }

  /** What is left after any spaces, as it was typed. */
  get rest(): string {
    return this.typed.slice(this.next).join("");
  }

  /** A stretch of the formula, in lower case. */
  between(from: number, to: number): string {
    return this.text.slice(from, to).trim();
  }

  /** Moves past `typed`, with which `rest` starts. */
  skip(typed: string): void {
    this.position = this.next + [...typed].length;
  }

  /** A position counts characters, and an offset the UTF-16 units of a string. */
  offsetOf(position: number): number {
    return this.typed.slice(0, position).join("").length;
  }

  takeNumber(): number | undefined {
    const start = this.next;
    const digits = this.take(/^\d+/);
    if (digits === undefined) return undefined;
    if (Number(digits) > MAX_TOTAL) this.fail(`a number may be at most ${grouped(MAX_TOTAL)}`, start);
    return Number(digits);
  }

  expected(wanted: string): never {
    this.fail(`expected ${wanted}, but found ${this.describeNext()}`);
  }

  fail(problem: string, at: number = this.next): never {
    const from = Math.max(0, at - CONTEXT);
    const before = (from > 0 ? "..." : "") + this.typed.slice(from, at).map(printable).join("");
    const after = this.typed.slice(at, at + CONTEXT).map(printable);
    if (at + CONTEXT < this.typed.length) after.push("...");
    const indent = [...before].map((character) => (WIDE.test(character) ? "  " : " ")).join("");
    const reason = /[.?]$/.test(problem) ? problem : `${problem}.`;
    const shown = `${this.title}, character ${at + 1}: ${reason}\n  ${before}${after.join("")}\n  ${indent}^`;
    throw new FormulaError(shown, reason, this.offsetOf(at));
  }

  private describeNext(): string {
    const character = this.typed[this.next];
    if (character === undefined) return "nothing";
    if (UNPRINTABLE.test(character)) {
      return `the invisible character U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
    }
    const length = this.peek(/^[a-z]{1,20}/)?.length ?? 1;
    return `"${this.typed.slice(this.next, this.next + length).join("")}"`;
  }
}
