import { closest, suggest } from "../../common/suggest.ts";
import { quote } from "../../common/text.ts";
import type { Name } from "../formula.ts";
import type { Reader } from "./reader.ts";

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

export function startsName({ cursor, language: { names } }: Reader): boolean {
  return names !== undefined && namesStarting(cursor.rest, names).length > 0;
}

/** Takes the longest known id, or one in quotes, and gives its place among the names. */
export function takeName(reader: Reader): number | undefined {
  const { cursor, language, uses } = reader;
  const { names } = language;
  if (!names) return undefined;
  const { rest } = cursor;
  const quoted = QUOTED.exec(rest);
  const name = quoted
    ? (names.find(({ id }) => id === quoted[2]) ?? refuseUnknown(reader, quoted[2]))
    : longestName(reader, names);
  if (!name) return undefined;
  const start = cursor.offsetOf(cursor.next) + (quoted ? 1 : 0);
  const index = names.indexOf(name);
  uses.push({ index, id: name.id, start, end: start + name.id.length });
  cursor.skip(quoted?.[0] ?? name.id);
  return index;
}

function longestName(reader: Reader, names: readonly Name[]): Name | undefined {
  const { rest } = reader.cursor;
  const [longest, ...shorter] = namesStarting(rest, names);
  if (!longest) return undefined;
  const { id } = longest;
  for (const { id: first } of shorter) {
    const [sign, second] = [id[first.length], id.slice(first.length + 1)];
    if ("-/".includes(sign) && names.some((name) => name.id === second && !NUMBER.test(second))) {
      reader.cursor.fail(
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
      reader.cursor.fail(`there is no name ${quote(run)}.${guess} For arithmetic, put spaces in: ${quote(spaced)}`);
    }
  }
  return longest;
}

/** The word that comes next, if it could be an id. */
export function nextWord({ cursor }: Reader): string | undefined {
  return RUN.exec(cursor.rest)?.[0];
}

export function refuseUnknown({ cursor, language: { names = [] } }: Reader, word: string): never {
  const ids = names.map(({ id }) => id);
  return cursor.fail(`there is no name ${quote(word)}. ${suggest(word, ids)}`.trim());
}
