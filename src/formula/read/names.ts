// Finds the caller's names in a formula. An id may hold "-", "/" and ".", so it has to be told from arithmetic.
import { closest, suggest } from "../../common/suggest.ts";
import { quote } from "../../common/text.ts";
import type { ValueType } from "../expression.ts";
import type { Cursor } from "./cursor.ts";

/** Something that a formula may mention. */
export interface Name {
  readonly id: string;
  /** A number, unless it says otherwise. The value of a truth must be 1 or 0. */
  readonly type?: ValueType;
  /** Whether it is always a whole number. By default it is where `numbers` is "whole". */
  readonly isWhole?: boolean;
  /** It stands for dice, which are rolled anew at each mention. */
  readonly isDice?: boolean;
  /** Makes it a function of this many numbers, such as a look-up table: `bonusFor(level)`. */
  readonly takes?: number;
}

/** One mention of a name. `text.slice(start, end)` is its id, without any quotes. */
export interface NameUse {
  /** Its place in `names`. */
  readonly index: number;
  readonly id: string;
  readonly start: number;
  readonly end: number;
}

/** All that could be one id. */
const RUN = /^[\p{L}\p{M}\p{N}_]+(?:[-/.][\p{L}\p{M}\p{N}_]+)*/u;
const GOES_ON = /^\.?[\p{L}\p{M}\p{N}_]/u;
const JOINED = /^[-/][\p{L}\p{M}\p{N}_]/u;
const QUOTED = /^(["'`])(.*?)\1/;
const NUMBER = /^\d+(?:\.\d+)?$/;

/** The names that `text` starts with, longest first. A number is never a name, unless it is in quotes. */
function namesStarting(text: string, names: readonly Name[]): Name[] {
  return names
    .filter(({ id }) => id !== "" && text.startsWith(id) && !GOES_ON.test(text.slice(id.length)) && !NUMBER.test(id))
    .sort((a, b) => b.id.length - a.id.length);
}

export function startsName(cursor: Cursor, names: readonly Name[]): boolean {
  return namesStarting(cursor.rest, names).length > 0;
}

/** Takes the longest known id, or one in quotes. */
export function takeName(cursor: Cursor, names: readonly Name[]): NameUse | undefined {
  const quoted = QUOTED.exec(cursor.rest);
  const name = quoted
    ? (names.find(({ id }) => id === quoted[2]) ?? refuseUnknown(cursor, names, quoted[2]))
    : longestName(cursor, names);
  if (!name) return undefined;
  const start = cursor.offsetOf(cursor.next) + (quoted ? 1 : 0);
  cursor.skip(quoted?.[0] ?? name.id);
  return { index: names.indexOf(name), id: name.id, start, end: start + name.id.length };
}

function longestName(cursor: Cursor, names: readonly Name[]): Name | undefined {
  const { rest } = cursor;
  const [longest, ...shorter] = namesStarting(rest, names);
  if (!longest) return undefined;
  const { id } = longest;
  for (const { id: first } of shorter) {
    const [sign, second] = [id[first.length], id.slice(first.length + 1)];
    if ("-/".includes(sign) && names.some((name) => name.id === second && !NUMBER.test(second))) {
      cursor.fail(
        `${id} is one name, and also two. Put spaces in ${first} ${sign} ${second} for the arithmetic, ` +
          `or quotes round ${quote(id)} for the one name`,
      );
    }
  }
  const after = rest.slice(id.length);
  if (JOINED.test(after) && namesStarting(after.slice(1), names).length === 0) {
    // "rounds-1" is arithmetic, but "thug-5" beside a "thug-4" is more likely a slip.
    const isArithmetic = /^.(?:\d|d\d|[a-z]+\()/i.test(after);
    if (!isArithmetic || names.some((name) => name.id.startsWith(id + after[0]))) {
      const run = id + after[0] + RUN.exec(after.slice(1))?.[0];
      const spaced = `${id} ${after[0]} ${run.slice(id.length + 1)}`;
      const others = names.map((name) => name.id).filter((other) => other !== id);
      const near = closest(run, others);
      const guess = near === undefined ? "" : ` Did you mean ${quote(near)}?`;
      cursor.fail(`there is no name ${quote(run)}.${guess} For arithmetic, put spaces in: ${quote(spaced)}`);
    }
  }
  return longest;
}

/** The word that comes next, if it could be an id. */
export function nextWord(cursor: Cursor): string | undefined {
  return RUN.exec(cursor.rest)?.[0];
}

export function refuseUnknown(cursor: Cursor, names: readonly Name[], word: string): never {
  const ids = names.map(({ id }) => id);
  return cursor.fail(`there is no name ${quote(word)}. ${suggest(word, ids)}`.trim());
}
