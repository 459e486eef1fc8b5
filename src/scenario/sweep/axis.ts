import { InputError } from "../../common/input-error.ts";
import { type Plain, spelled } from "../../common/plain.ts";
import { capitalised, grouped, printable } from "../../common/text.ts";
import { type Field, type FieldType, labelOf, toKelvin } from "../../engine/api/field.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import { LIMITS } from "../limits.ts";
import type { Edit } from "../merge/edit.ts";
import { locate, type PathTarget } from "../merge/locate.ts";
import { stagesOf } from "../merge/merge.ts";
import { describe, entriesOf, isList, itemsOf, type LocatedNode, toPlain, withValue } from "../parse/located-node.ts";
import { fractionIn, plainText, tidy } from "../parse/numbers.ts";
import type { Schema, SchemaNode } from "../schema/schema.ts";
import { complete } from "../validate/complete.ts";
import type { Parts } from "../validate/parts.ts";
import { readScalar, type ScalarType } from "../validate/read-scalar.ts";
import { readShape } from "../validate/read-section.ts";
import { checkBrackets } from "../validate/read-value.ts";

/** What a path is in words, for a chart's title: "Storm", "Street Thug count", "Kanuki's Awareness". */
export function labelFor({ keys, shapes, members }: PathTarget, draft: LocatedNode, parts: Parts): string {
  const wordsFrom = (start: number): string => {
    const words = keys.slice(start).map((key, at) => {
      const holder = shapes[start + at - 1].type;
      if (holder === "list" && /^\d/.test(key)) return `item ${Number(key) + 1}`;
      return holder === "record" ? labelOf(key, shapes[start + at] as Field) : key;
    });
    return words.length > 1 ? `${words[0]} (${words.slice(1).join(", ")})` : words[0];
  };
  const [section, id] = keys;
  if (keys.length === 1) return labelOf(section);
  if (section === "rules" || section === "environment") return wordsFrom(1);
  if (section === "stages") {
    const stages = stagesOf(draft);
    const { name } = stages[Number(id)];
    if (keys.length <= 3) return `Stage ${name}`;
    const words = wordsFrom(keys[3] === "environment" && keys.length > 4 ? 4 : 3);
    return stages.length > 1 ? `${words} (${name})` : words;
  }
  if (members) {
    const [first] = members;
    const node = entriesOf(entriesOf(draft).get("characters")).get(first) as LocatedNode;
    const { side, name } = parts.character(first, node, parts.rules(draft).defaults);
    return keys.length === 2 ? capitalised(side ?? name) : `${wordsFrom(2)} (all of ${side ?? name})`;
  }
  const character = section === "characters" ? entriesOf(entriesOf(draft).get(section)).get(id) : undefined;
  const name = character ? parts.character(id, character, parts.rules(draft).defaults).name : labelOf(id);
  if (character && keys[2] === "count") return capitalised(`${name} count`);
  return capitalised(keys.length === 2 ? name : `${name}'s ${wordsFrom(2)}`);
}

const RANGE = /^(.+?)(?: ?\.{2,3} ?| to )(.+?)(?: (?:by|step) (.+))?$/i;
const NUMERIC = ["integer", "number", "share", "dice", "temperature"];

interface Range {
  /** In standard spelling. */
  readonly text: string;
  readonly values: readonly LocatedNode[];
}

/** Reads `1..8`, `100..0 by 10` or `70F..110F by 10`. Undefined if `node` is no range, or its field has none. */
function readRange(shape: SchemaNode, node: LocatedNode, subject: string, ruleset: AnyRuleset): Range | undefined {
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

/** A swept path, or `variant`. */
export interface Axis {
  readonly path: string;
  /** In words, such as "Storm" or "Street Thug count". */
  readonly label: string;
  readonly unit?: string;
  /** As in the cells' params. */
  readonly values: readonly Plain[];
  /** Where each value lies on a number line, in `unit`, if they all do. */
  readonly numbers?: readonly number[];
}

/** One path of `sweep`, checked. */
export interface SweptPath {
  readonly axis: Axis;
  readonly target: PathTarget;
  /** One for each of the axis's values. */
  readonly edits: readonly Edit[];
  /** Its list or range in standard spelling. */
  readonly written: Plain;
}

const UNITS: Readonly<Record<string, string>> = { F: "°F", C: "°C", K: "K" };

/** Checks an edit whose value is a list or a range. */
export function readSweep({ path: typed, value, place }: Edit, draft: LocatedNode, parts: Parts): SweptPath {
  const target = locate(typed, place, draft, parts.schema, itemsOf(value)[0]);
  const { path, shape } = target;
  const { values, written } = readValues(target, value, parts.schema);
  if (values.length === 0) throw new InputError(`The sweep of ${path} has no values. List some.`, value.place);
  const plain = values.map(toPlain);
  const seen = new Set<string>();
  for (const [at, item] of plain.entries()) {
    if (seen.size === seen.add(meaningOf(shape, item, parts.schema)).size) {
      throw new InputError(`The sweep of ${path} has ${showValue(item)} twice. Keep one.`, values[at].place);
    }
  }
  return {
    axis: { path, label: labelFor(target, draft, parts), values: plain, ...scaleOf(shape, plain) },
    target,
    edits: values.map((item) => ({ path, value: item, place })),
    written,
  };
}

/** A list, a range, a list with ranges in it, or a lone value. */
export function readValues(
  { shape, path }: PathTarget,
  node: LocatedNode,
  schema: Schema,
): { values: LocatedNode[]; written: Plain } {
  checkBrackets(node, path);
  if (typeof node.value === "string" && /^\d+(,\d{3})+$/.test(node.value.trim())) {
    const advice = `Write [${node.value.replaceAll(",", ", ")}] for a list, or ${node.value.replaceAll(",", "")}.`;
    throw new InputError(`${path} takes ${describe(node)}, which may be one number or several. ${advice}`, node.place);
  }
  const values: LocatedNode[] = [];
  const written = (isList(node) ? itemsOf(node) : [node]).map((item) => {
    const range = readRange(shape, item, path, schema.ruleset);
    for (const value of range?.values ?? [item]) values.push(readShape(shape, value, path, schema));
    if (values.length > LIMITS.rangeLength) {
      throw new InputError(`${path} may take at most ${grouped(LIMITS.rangeLength)} values.`, node.place);
    }
    return range?.text ?? toPlain(values[values.length - 1]);
  });
  return { values, written: written.length === 1 && values.length > 1 ? written[0] : written };
}

/** The same text for values that mean the same: `calm` and `[calm]`, or 95F and 35C. */
export function meaningOf(shape: SchemaNode, value: Plain | undefined, { ruleset }: Schema): string {
  if (shape.type === "temperature" && typeof value === "string") return String(toKelvin(value));
  const context = { ruleset, defaults: {}, unresolved: [] };
  const isList = shape.type === "list";
  return JSON.stringify((isList ? complete(shape as FieldType, value, undefined, [], context) : value) ?? null);
}

export function showValue(value: Plain): string {
  const text = spelled(value);
  return printable(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}

function scaleOf(shape: SchemaNode, values: readonly Plain[]): Pick<Axis, "unit" | "numbers"> {
  if (shape.type === "temperature" && values.every((value) => typeof value === "string")) {
    const letter = values[0].slice(-1);
    const [zero, hundred] = [toKelvin(`0${letter}`), toKelvin(`900${letter}`)];
    const degreesOf = (value: string): number =>
      Math.round(((toKelvin(value) - zero) / (hundred - zero)) * 900e6) / 1e6 + 0;
    return { unit: UNITS[letter], numbers: values.map(degreesOf) };
  }
  const { unit } = shape as Field;
  const areNumbers = values.every((value) => typeof value === "number");
  return { ...(unit === undefined ? {} : { unit }), ...(areNumbers ? { numbers: values } : {}) };
}
