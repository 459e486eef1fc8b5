import { InputError, type Place } from "../../common/input-error.ts";
import { looksLikeDate } from "../../common/looks-like-date.ts";
import { closest } from "../../common/suggest.ts";
import { capitalised, grouped, listOf, printable, quote } from "../../common/text.ts";
import { type FieldType, toKelvin } from "../../engine/api/field.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import type { Expression } from "../../formula/expression.ts";
import { FormulaError, readDice, readFormula } from "../../formula/formula.ts";
import { LIMITS } from "../limits.ts";
import { fieldError, ScenarioError } from "../mistakes.ts";
import {
  describe,
  entriesOf,
  isMap,
  keyPlaceOf,
  type LocatedNode,
  type Scalar,
  withValue,
} from "../parse/located-node.ts";
import { cleanText, findWord, toId } from "../parse/names.ts";
import { fractionIn, numberIn, plainText } from "../parse/numbers.ts";

const METRIC_ID = /^\p{L}[\p{L}\p{M}\p{N}_]*(?:[-.][\p{L}\p{M}\p{N}_]+)*$/u;
/** The language's own words, and the column of trials.csv. */
const RESERVED = ["and", "or", "not", "if", "trial"];

/** A formula's text, on one line. What it means shows only against a cell's metrics. */
export function readFormulaText(node: LocatedNode, subject: string): LocatedNode {
  if (node.value === null) return withValue(node, null);
  if (typeof node.value === "object")
    throw fieldError(subject, `cannot be ${describe(node)}. It takes a formula, in quotes.`, node.place);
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

export type ScalarType = Exclude<FieldType, { type: "list" | "map" | "record" }>;
type Bounds = { readonly min?: number; readonly max?: number };
/** `inFull` is the advice for a terminal, where a caret can point at the fault. */
type Refuse = (advice: string, inFull?: string) => never;

const YES = ["true", "yes", "y", "on", "1"];
const NO = ["false", "no", "n", "off", "0"];
const TEMPERATURE = /^(.*?) ?(?:°|deg|degrees?)? ?(f|c|k|fahrenheit|celsius|centigrade|kelvin)$/i;
const SHORT_TERMS = /^[1-9]\d?([-/][1-9]\d?){2}$/;
const SPREADSHEET = /\.(csv|tsv|txt|xlsx)$/i;
const LONGEST = 2_000;

/** One value as a user typed it, in its stored form. `subject` names it in messages. */
export function readScalar(
  type: ScalarType,
  node: LocatedNode,
  subject: string,
  ruleset: Pick<AnyRuleset, "catalogs">,
): Scalar {
  const refuse: Refuse = (advice, inFull = advice) => {
    const start = `cannot be ${describe(node)}.`;
    const problem = `${subject} ${start} ${inFull}`;
    throw new ScenarioError([{ problem, place: node.place, path: subject, fault: `${start} ${advice}` }]);
  };
  if (typeof node.value === "object") return refuse(`It takes ${wanted(type)}.`);
  const typed = node.source ?? String(node.value);
  if (typed.length > LONGEST) return refuse("It is far too long.");
  const isNumeric = ["integer", "number", "share", "dice"].includes(type.type);
  const text = isNumeric ? fromStatBlock(plainText(node), type, refuse) : plainText(node);
  if (isNumeric) {
    const slip = spreadsheetSlip(text);
    // Outside a spreadsheet, and with no year in full or leading zero, it is arithmetic.
    const isArithmetic = type.type === "dice" && SHORT_TERMS.test(text) && !SPREADSHEET.test(node.place.file ?? "");
    if (slip !== undefined && !isArithmetic) return refuse(`${slip} It takes ${wanted(type)}.`);
  }
  switch (type.type) {
    case "integer":
    case "number": {
      const whole = type.type === "integer";
      const value = numberIn(text, whole, node, subject) ?? (whole ? undefined : fractionIn(text, node, subject));
      const fits = value !== undefined && (!whole || Number.isInteger(value)) && isWithin(type, value, value);
      return fits ? value : refuse(`It takes ${wanted(type, value)}.`);
    }
    case "share": {
      const value = fractionIn(text, node, subject);
      return value !== undefined && value >= 0 && value <= 1 ? value : refuse(`It takes ${wanted(type)}.`);
    }
    case "dice": {
      const value = numberIn(text, true, node, subject);
      if (value === undefined) return readRoll(type, text, refuse);
      return Number.isInteger(value) && isWithin(type, value, value)
        ? value
        : refuse(`It takes ${wanted(type, value)}.`);
    }
    case "temperature": {
      const [, digits = "", unit = ""] = TEMPERATURE.exec(text.replace(/\s+/g, " ")) ?? [];
      const degrees = numberIn(digits, false, node, subject);
      if (degrees === undefined || !isWithin({}, degrees, degrees)) return refuse(`It takes ${wanted(type)}.`);
      const stored = `${Math.round(degrees * 1e6) / 1e6}${unit[0].toUpperCase()}`;
      return toKelvin(stored) >= 0 ? stored : refuse("That is below absolute zero.");
    }
    case "flag":
      return (
        YES.includes(text.toLowerCase()) || (NO.includes(text.toLowerCase()) ? false : refuse("Use true or false."))
      );
    case "choice": {
      const word = findWord(typed, type.choices) ?? findWord(text, type.choices);
      if (word !== undefined) return word;
      const near = closest(text, type.choices);
      return refuse(`${near === undefined ? "" : `Did you mean ${quote(near)}? `}It takes ${wanted(type)}.`);
    }
    case "text":
      return cleanText(typed, subject, node.place);
    case "formula":
      return checkedFormula(type, node, subject);
    case "side":
    case "character":
      return toId(cleanText(typed, subject, node.place));
    case "entry": {
      const name = cleanText(typed, subject, node.place);
      const known = Object.keys(ruleset.catalogs?.[type.catalog]?.entries ?? {});
      return findWord(name, known) ?? toId(name.replaceAll("_", "-"));
    }
  }
}

function checkedFormula(
  { names, numbers }: FieldType & { type: "formula" },
  node: LocatedNode,
  subject: string,
): string {
  const text = String(readFormulaText(node, subject).value);
  try {
    return readFormula(text, { names, numbers, want: "truth", title: subject }).text;
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    const fault = `cannot be ${describe(node)}: ${error.reason}`;
    throw new ScenarioError([{ problem: error.problem, place: node.place, path: subject, fault }]);
  }
}

/**
 * A stat block gives two things for one: `7 (1d8+3)` is an average and its dice, and `15 (chain shirt)` a number and a
 * remark. In any other pair, such as `16 (+3)`, either could be meant.
 */
function fromStatBlock(text: string, { type }: ScalarType, refuse: Refuse): string {
  const [, outside, inside] = /^([+-]?\d[\d,]*|\d*d\d+(?: ?[+-] ?\d+)?) \(([^()]+)\)[a-z ]*$/i.exec(text) ?? [];
  if (outside === undefined) return text;
  if (!/\d/.test(inside)) return outside;
  const [average, dice] = /d/i.test(outside) ? [inside, outside] : [outside, inside];
  const [, count, sides, bonus = 0] = /^(\d*)d(\d+)([+-]\d+)?$/i.exec(dice.replaceAll(" ", "")) ?? [];
  const mean = (Number(count || 1) * (Number(sides) + 1)) / 2 + Number(bonus);
  if (Math.abs(mean - Number(average)) < 1) return type === "dice" ? dice : average;
  return refuse(`It holds two figures. Write the one that counts: ${quote(outside)} or ${quote(inside)}.`);
}

/** What a spreadsheet may have left in place of a number. */
function spreadsheetSlip(text: string): string | undefined {
  if (looksLikeDate(text)) return "That looks like a date, which a spreadsheet may have made of what was typed.";
  if (/^(true|false)$/i.test(text)) return "That is a flag, not a number.";
  if (/^#[A-Z/0]+[!?]?$/.test(text)) return "That is a spreadsheet's error.";
  return text.startsWith("=")
    ? "That is a formula without its value. Open the file in a spreadsheet and save it."
    : undefined;
}

function readRoll(type: ScalarType & Bounds, text: string, refuse: Refuse): string {
  if (/^\d+ ?- ?\d+$/.test(text))
    refuse("That may be a range or a sum, or a date. Write dice (1d8), or in a sweep a range (1..8).");
  if (/^\d+ ?\/ ?\d+$/.test(text))
    refuse("That may be a division, a date, or a present and a full value. Write one number.");
  if (/^\d+ ?%$/.test(text)) refuse("Write the number without %.");
  let roll: Expression;
  try {
    roll = readDice(text).tree;
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    return refuse(capitalised(error.reason), error.problem.split("\n").map(printable).join("\n"));
  }
  if (isWithin(type, roll.min, roll.max)) return roll.text;
  return refuse(`It rolls ${roll.min} to ${roll.max}, and every total must be${rangeOf(type, roll.max)}.`);
}

function isWithin({ min = -LIMITS.number, max = LIMITS.number }: Bounds, least: number, most: number): boolean {
  return least >= min && most <= max;
}

/** The general limit on numbers is mentioned only to someone who passed it. */
function rangeOf(bounds: Bounds, given = 0): string {
  const isHuge = Math.abs(given) > LIMITS.number;
  const { min = isHuge ? -LIMITS.number : undefined, max = isHuge ? LIMITS.number : undefined } = bounds;
  if (min === undefined) return max === undefined ? "" : ` up to ${grouped(max)}`;
  return max === undefined ? ` from ${grouped(min)} up` : ` from ${grouped(min)} to ${grouped(max)}`;
}

function wanted(type: ScalarType, given?: number): string {
  switch (type.type) {
    case "integer":
      return `a whole number${rangeOf(type, given)}`;
    case "number":
      return `a number${rangeOf(type, given)}`;
    case "dice":
      return `a whole number${rangeOf(type, given)}, or dice such as 1d6+2`;
    case "share":
      return "a share from 0 to 1, such as 0.25, 1/4 or 25%";
    case "temperature":
      return "a temperature with its unit, such as 95F, 35C or 308K";
    case "flag":
      return "true or false";
    case "choice":
      if (type.orCharacters) return `${listOf(type.choices)}, or a list of characters in brackets`;
      return listOf(type.choices) || "no word under this ruleset";
    case "formula":
      return "a formula, in quotes";
    case "text":
      return "text";
    default:
      return "one name";
  }
}
