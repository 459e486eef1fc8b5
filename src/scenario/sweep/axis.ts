import { InputError } from "../../common/input-error.ts";
import { type Plain, spelled } from "../../common/plain.ts";
import { grouped, printable } from "../../common/text.ts";
import { type Field, type FieldType, toKelvin } from "../../engine/api/field.ts";
import { LIMITS } from "../limits.ts";
import type { Edit } from "../merge/edit.ts";
import { locate, type PathTarget } from "../merge/locate.ts";
import { describe, isList, itemsOf, type LocatedNode, toPlain } from "../parse/located-node.ts";
import type { Axis } from "../scenario.ts";
import type { Schema, SchemaNode } from "../schema/schema.ts";
import { complete } from "../validate/complete.ts";
import type { Parts } from "../validate/parts.ts";
import { readShape } from "../validate/read-section.ts";
import { checkBrackets } from "../validate/read-value.ts";
import { labelFor } from "./axis-label.ts";
import { readRange } from "./range.ts";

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
