import { describePlace, InputError } from "../../common/input-error.ts";
import type { Plain } from "../../common/plain.ts";
import { suggest } from "../../common/suggest.ts";
import { listOf, quote } from "../../common/text.ts";
import { toKelvin } from "../../engine/api/field.ts";
import {
  applyEdit,
  applyEdits,
  type CheckedEdit,
  checkEdit,
  type Edit,
  isSamePath,
  mayClash,
  startsWith,
  wholeAt,
} from "../merge/edit.ts";
import type { PathTarget } from "../merge/locate.ts";
import { expand, keysMeant, stagesOf } from "../merge/merge.ts";
import type { MergedDocument, Variant } from "../merge/merged-document.ts";
import { describe, entriesOf, isMap, type LocatedNode, withValue } from "../parse/located-node.ts";
import { looseForm, toId } from "../parse/names.ts";
import type { Schema } from "../schema/schema.ts";
import type { Parts } from "../validate/parts.ts";
import { labelFor, meaningOf, readSweep, type SweptPath } from "./axis.ts";

interface AllEdits {
  /** Those of every variant. */
  readonly varied: readonly CheckedEdit[];
  readonly sweeps: readonly SweptPath[];
  readonly changes: readonly CheckedEdit[];
  /** The changes that are made after the sweeps. */
  readonly last: readonly CheckedEdit[];
}

/** A warning for each edit that does less than it seems to. `draft` is a cell's, for its stages. */
export function maskedEdits({ varied, sweeps, changes, last }: AllEdits, draft: LocatedNode, schema: Schema): string[] {
  const swept = sweeps.map(({ target, edits }) => ({ ...edits[0], target }));
  return [
    ...[...varied, ...swept, ...changes].flatMap((edit) => maskedByStages(edit, draft)),
    ...overruled(varied, sweeps),
    ...undone(swept, last, draft, schema),
  ];
}

function maskedByStages({ target, value, place }: CheckedEdit, draft: LocatedNode): string[] {
  if (target.keys[0] !== "environment") return [];
  const keys = target.keys.length > 1 ? [target.keys[1]] : [...entriesOf(value).keys()];
  return keys.flatMap((key) => {
    const masking = stagesOf(draft).filter(({ body }) => entriesOf(entriesOf(body).get("environment")).has(key));
    if (masking.length === 0) return [];
    const stages = `${masking.length > 1 ? "stages" : "stage"} ${listOf(
      masking.map(({ name }) => quote(name)),
      "and",
    )}`;
    const advice = `To change it there, use stages.${masking[0].id}.environment.${key}.`;
    return [`${describePlace(place)}: environment.${key} is masked in the ${stages}, whose own ${key} wins. ${advice}`];
  });
}

function overruled(varied: readonly CheckedEdit[], sweeps: readonly SweptPath[]): string[] {
  return varied
    .filter(({ target }) => sweeps.some((sweep) => sweep.edits.length > 1 && isSamePath(sweep.target, target)))
    .map(({ path, place }) => `${describePlace(place)}: ${path} is also swept, and a sweep wins over a variant.`);
}

/** Sweeps that make no difference, since something that holds them is replaced afterwards. */
function undone(
  swept: readonly CheckedEdit[],
  last: readonly CheckedEdit[],
  draft: LocatedNode,
  schema: Schema,
): string[] {
  return swept.flatMap(({ target, path }, at) => {
    const later = [...swept.slice(at + 1), ...last].find((other) => {
      const covers = (keys: readonly string[]): boolean =>
        keysMeant(other.target.keys, draft, schema).some((start) => startsWith(keys, start));
      const holds = keysMeant(target.keys, draft, schema).every(covers) && !isSamePath(target, other.target);
      return holds && !isMap(expand(other.target.shape, other.value));
    });
    return later
      ? [`${describePlace(later.place)}: This replaces ${later.path}, so the sweep of ${path} has no effect.`]
      : [];
  });
}

interface CheckedVariant extends Variant {
  readonly edits: readonly CheckedEdit[];
}

/** How to make each cell: the base, then a variant, then a value of each sweep, then the last edits. */
export interface Grid {
  readonly base: LocatedNode;
  readonly variants: readonly CheckedVariant[];
  readonly sweeps: readonly SweptPath[];
  /** The changes that could not be folded into the base, since a variant or sweep would undo them. */
  readonly last: readonly CheckedEdit[];
  readonly warnings: readonly string[];
}

export const VARIANT = "variant";

export function isVariantPath(path: string): boolean {
  return looseForm(path) === VARIANT;
}

/** Follows every path, and works each change in. */
export function gridOf(written: MergedDocument, parts: Parts): Grid {
  const pin = written.changes.findLast(({ path }) => isVariantPath(path));
  const all = [...written.variants.values()].map((variant) => checkVariant(variant, written.draft, parts));
  const variants = pin === undefined ? all : [variantNamed(all, pin.value)];
  const sweeps: SweptPath[] = [];
  // Paths are followed in the first cell, where a variant may have added what they name.
  let first = applyEdits(written.draft, variants[0]?.edits ?? [], parts);
  for (const edit of written.sweeps) {
    const sweep = readSweep(edit, first, parts);
    const twin = sweeps.find(({ target }) => isSamePath(target, sweep.target));
    if (twin)
      throw new InputError(`${sweep.axis.path} is swept twice (also as ${twin.axis.path}). Keep one.`, edit.place);
    sweeps.push(sweep);
    first = applyEdit(first, sweep.edits[0], parts);
  }

  let base = written.draft;
  const last: CheckedEdit[] = [];
  const changes: CheckedEdit[] = [];
  const varied = variants.flatMap(({ edits }) => edits);
  const settle = (change: Edit): void => {
    const edit = checkEdit(change, first, parts);
    const { target, path, place } = edit;
    const pinned = sweeps.findIndex((sweep) => isSamePath(sweep.target, target));
    const value = expand(target.shape, edit.value);
    if (
      pinned < 0 &&
      isMap(value) &&
      sweeps.some((sweep) => startsWith(sweep.target.keys, target.keys)) &&
      isKeyed(target, value, first)
    ) {
      for (const [key, inner] of entriesOf(value)) settle({ path: `${path}.${key}`, value: inner, place });
      return;
    }
    if (pinned >= 0) {
      sweeps[pinned] = readSweep(
        { path: sweeps[pinned].axis.path, value: withValue(edit.value, [edit.value]), place },
        first,
        parts,
      );
    } else changes.push(edit);
    const before = pinned < 0 ? [...varied, ...sweeps, ...last] : [...sweeps.slice(pinned + 1), ...last];
    if (before.some((other) => mayClash(other.target, target))) last.push(edit);
    else if (pinned < 0) base = applyEdit(base, edit, parts);
    first = applyEdit(first, edit, parts);
  };
  for (const change of written.changes) if (!isVariantPath(change.path)) settle(change);

  const warnings = maskedEdits({ varied, sweeps, changes, last }, first, parts.schema);
  return {
    base,
    variants,
    sweeps: relabelled(sweeps, applyEdits(base, variants[0]?.edits ?? [], parts), parts),
    last,
    warnings,
  };
}

/** A change may have renamed the character that a label speaks of. */
function relabelled(sweeps: readonly SweptPath[], start: LocatedNode, parts: Parts): SweptPath[] {
  let draft = start;
  return sweeps.map((sweep) => {
    const label = labelFor(checkEdit(sweep.edits[0], draft, parts).target, draft, parts);
    draft = applyEdit(draft, sweep.edits[0], parts);
    return { ...sweep, axis: { ...sweep.axis, label } };
  });
}

/** Whether a map is no more than its keys, each set by itself. A new character or another kind of stage is more. */
function isKeyed({ shape }: PathTarget, value: LocatedNode, draft: LocatedNode): boolean {
  const keys = [...entriesOf(value).keys()];
  if (shape.type === "characters") return keys.every((id) => entriesOf(entriesOf(draft).get("characters")).has(id));
  if (shape.type === "stage") return keys[0] === shape.kind;
  return shape.type === "record" || (shape.type === "map" && shape.keys.type !== "entry");
}

function checkVariant({ name, edits }: Variant, base: LocatedNode, parts: Parts): CheckedVariant {
  let draft = base;
  const checked = edits.map((edit) => {
    const standard = checkEdit(edit, draft, parts);
    draft = applyEdit(draft, standard, parts);
    return standard;
  });
  return { name, edits: checked };
}

export function variantNamed(variants: readonly CheckedVariant[], node: LocatedNode): CheckedVariant {
  const typed = node.source ?? String(node.value);
  const found = typeof node.value === "object" ? undefined : variants.find(({ name }) => toId(name) === toId(typed));
  if (found !== undefined) return found;
  const advice =
    suggest(
      typed,
      variants.map(({ name }) => name),
    ) || "This scenario has no variants.";
  throw new InputError(`variant cannot be ${describe(node)}. ${advice}`, node.place);
}

/** The position of the cell nearest to the file's own values. Where no value of an axis is near, its first counts. */
export function featuredOf({ base, variants, sweeps }: Grid, parts: Parts): number {
  const isUnchanged = (draft: LocatedNode, keys: readonly string[]): boolean =>
    JSON.stringify(wholeAt(draft, keys, parts)) === JSON.stringify(wholeAt(base, keys, parts));
  const asWritten = variants.findIndex(({ edits }) => {
    const draft = applyEdits(base, edits, parts);
    return edits.every(({ target }) => isUnchanged(draft, target.keys));
  });
  let position = Math.max(0, asWritten);
  let draft = applyEdits(base, variants[position]?.edits ?? [], parts);
  for (const sweep of sweeps) {
    const nearest = nearestValue(sweep, draft, parts);
    position = position * sweep.edits.length + nearest;
    draft = applyEdit(draft, sweep.edits[nearest], parts);
  }
  return position;
}

function nearestValue({ target, axis, edits }: SweptPath, draft: LocatedNode, parts: Parts): number {
  const { keys, shape } = target;
  const own = wholeAt(draft, keys, parts);
  const meaning = meaningOf(shape, own, parts.schema);
  const numberOf = (value: Plain | undefined): number => {
    if (typeof value === "number") return value;
    return shape.type === "temperature" && typeof value === "string" ? toKelvin(value) : Number.NaN;
  };
  const distances = edits.map((edit, at) => {
    const isPlain = typeof edit.value.value === "number" && typeof own === "number";
    const value = isPlain ? axis.values[at] : wholeAt(applyEdit(draft, edit, parts), keys, parts);
    if (meaningOf(shape, value, parts.schema) === meaning) return 0;
    return Math.abs(numberOf(value) - numberOf(own)) || Number.POSITIVE_INFINITY;
  });
  return distances.indexOf(Math.min(...distances));
}
