import { constant } from "../expression.ts";
import type { FoundModifier, PoolDraft } from "./pool-draft.ts";
import { readBareTarget, readScoring, readSelection, select } from "./pool-modifiers.ts";
import type { Reader } from "./reader.ts";
import { readClamp, readDepth, readExplosion, readReroll } from "./roll-modifiers.ts";

interface Modifier {
  readonly pattern: RegExp;
  /** After a space it would be something else, or easily a slip. */
  readonly touches?: boolean;
  read(found: FoundModifier): void;
}

/** The first whose pattern matches is read. */
const MODIFIERS: readonly Modifier[] = [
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
];
const LESS_AN_END = /^- *[lh](?![\p{L}\p{N}_.(])/u;

/** Reads the next modifier of a pool, if there is one. */
export function readModifier(reader: Reader, draft: PoolDraft): boolean {
  const { cursor, language } = reader;
  const at = cursor.next;
  const end = cursor.peek(LESS_AN_END)?.slice(-1);
  if (end && !language.names?.some(({ id }) => id.toLowerCase().split("-")[0] === end)) {
    cursor.take(LESS_AN_END);
    select({ reader, draft, mark: `d${end}`, at }, constant(1));
    return true;
  }
  const modifier = MODIFIERS.find(({ pattern, touches }) => (cursor.touching || !touches) && cursor.peek(pattern));
  if (!modifier) return false;
  const mark = modifier.read === readBareTarget ? "cs" : (cursor.take(modifier.pattern) as string);
  modifier.read({ reader, draft, mark, at });
  return true;
}

function refuseUnsupported({ reader, draft, mark, at }: FoundModifier): void {
  const advice =
    mark === "ms"
      ? `for a margin of success, subtract the target, as in "${draft.text} - 10"`
      : `${mark.startsWith("u") ? "unique" : "matching"} dice are not part of this notation`;
  reader.cursor.fail(advice, at);
}
