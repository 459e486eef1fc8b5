import { InputError } from "../../common/input-error.ts";
import { grouped } from "../../common/text.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import { LIMITS } from "../limits.ts";
import { describe, type LocatedNode, withValue } from "../parse/located-node.ts";
import { fractionIn, plainText, tidy } from "../parse/numbers.ts";
import type { SchemaNode } from "../schema/schema.ts";
import { readScalar, type ScalarType } from "../validate/read-scalar.ts";

const RANGE = /^(.+?)(?: ?\.{2,3} ?| to )(.+?)(?: (?:by|step) (.+))?$/i;
const NUMERIC = ["integer", "number", "share", "dice", "temperature"];

interface Range {
  /** In standard spelling. */
  readonly text: string;
  readonly values: readonly LocatedNode[];
}

/** Reads `1..8`, `100..0 by 10` or `70F..110F by 10`. Undefined if `node` is no range, or its field has none. */
export function readRange(
  shape: SchemaNode,
  node: LocatedNode,
  subject: string,
  ruleset: AnyRuleset,
): Range | undefined {
  if (typeof node.value !== "string" || node.value.length > LIMITS.nameLength || !NUMERIC.includes(shape.type))
    return undefined;
  const [, from, to, by] = RANGE.exec(plainText(node).replace(/\s+/g, " ")) ?? [];
  if (from === undefined) return undefined;
  const refuse = (advice: string): never => {
    throw new InputError(`${subject} cannot range over ${describe(node)}. ${advice}`, node.place);
  };
  const read = (text: string): string =>
    String(readScalar(shape as ScalarType, withValue(node, text), subject, ruleset));
  const unit = shape.type === "temperature" ? read(to).slice(-1) : "";
  const ends = [/\d$/.test(from) ? from + unit : from, to].map(read);
  if (!ends[0].endsWith(unit)) refuse("Give both ends in the same unit.");
  const [first, last] = ends.map((end) => Number(end.slice(0, end.length - unit.length)));
  if (Number.isNaN(first + last)) refuse("The ends of a range are numbers, as in 1..8. List dice one by one.");
  const stride = unit && by ? by.replace(new RegExp(` ?°? ?${unit}?$`, "i"), "") : by;
  const given = stride === undefined ? 1 : (fractionIn(stride, node, subject) ?? 0);
  const step = first > last ? -Math.abs(given) : given;
  if (step === 0 || (step < 0 && first <= last)) refuse("Its step must be a number above 0, as in 0..100 by 10.");
  const steps = Math.floor((last - first) / step + 1e-9);
  if (steps === 0 && first !== last)
    refuse(`A step of ${Math.abs(step)} passes its end. Give a smaller one after "by".`);
  if (steps >= LIMITS.rangeLength) refuse(`A range may hold at most ${grouped(LIMITS.rangeLength)} values.`);
  // Rounded to the size of the ends, so that a range through zero meets it exactly.
  const scale = 10 ** Math.min(22, 14 - Math.ceil(Math.log10(Math.max(Math.abs(first), Math.abs(last), 1e-9))));
  const values = Array.from({ length: steps + 1 }, (_, at) => {
    const value = at === 0 ? first : tidy(Math.round((first + at * step) * scale) / scale);
    return withValue(node, unit ? `${value}${unit}` : value);
  });
  return { text: `${ends.join("..")}${Math.abs(step) === 1 ? "" : ` by ${Math.abs(step)}`}`, values };
}
