import { InputError, type Place } from "../../common/input-error.ts";
import { quote } from "../../common/text.ts";
import { LIMITS } from "../limits.ts";
import { describe, entriesOf, isMap, keyPlaceOf, type LocatedNode, withValue } from "../parse/located-node.ts";
import { cleanText } from "../parse/names.ts";

const METRIC_ID = /^\p{L}[\p{L}\p{M}\p{N}_]*(?:[-.][\p{L}\p{M}\p{N}_]+)*$/u;
/** The language's own words, and the column of trials.csv. */
const RESERVED = ["and", "or", "not", "if", "trial"];

/** A formula's text, on one line. What it means shows only against a cell's metrics. */
export function readFormulaText(node: LocatedNode, subject: string): LocatedNode {
  if (node.value === null) return withValue(node, null);
  if (typeof node.value === "object")
    throw new InputError(`${subject} cannot be ${describe(node)}. It takes a formula, in quotes.`, node.place);
  const text = cleanText(node.source ?? String(node.value), subject, node.place, true).replace(/\s+/g, " ");
  if (text === "") throw new InputError(`${subject} is empty. Give it a formula.`, node.place);
  return withValue(node, text);
}

export function readMetricId(typed: string, place: Place): string {
  const id = cleanText(typed, "A metric's id", place);
  if (RESERVED.includes(id.toLowerCase()))
    throw new InputError(`A metric cannot be called ${quote(id)}, which has a meaning already. Rename it.`, place);
  if (METRIC_ID.test(id)) return id;
  const rule = 'An id starts with a letter, and has only letters, digits, "-", "_" and ".", as in close-call.';
  throw new InputError(`A metric cannot be called ${quote(id)}. ${rule}`, place);
}

/** By id, in file order. */
export function readMetrics(node: LocatedNode): LocatedNode {
  if (!isMap(node)) {
    const example = '{ pyrrhic: "win.party and anyDead.party" }';
    throw new InputError(`metrics cannot be ${describe(node)}. It takes ids with formulas: ${example}.`, node.place);
  }
  if (entriesOf(node).size > LIMITS.metrics)
    throw new InputError(`metrics may hold at most ${LIMITS.metrics} formulas.`, node.place);
  const metrics = [...entriesOf(node)].map(([typed, item]): [string, LocatedNode] => {
    const id = readMetricId(typed, keyPlaceOf(item));
    if (item.value === null && item.source === "")
      throw new InputError(`metrics.${id} is empty. Give it a formula, or null to remove it.`, keyPlaceOf(item));
    return [id, readFormulaText(item, `metrics.${id}`)];
  });
  return withValue(node, new Map(metrics));
}
