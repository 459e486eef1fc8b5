import { InputError } from "../../common/input-error.ts";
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
import type { Mistakes, Notice } from "../mistakes.ts";
import { describe, entriesOf, isMap, type LocatedNode, withValue } from "../parse/located-node.ts";
import { looseForm, toId } from "../parse/names.ts";
import type { Schema } from "../schema/schema.ts";
import type { Parts } from "../validate/parts.ts";
import { labelFor, meaningOf, readSweep, type SweptPath } from "./axis.ts";

interface CheckedVariant {
  readonly name: string;
  readonly edits: readonly CheckedEdit[];
}

/** How to make each cell: the base, then a variant, then a value of each sweep, then the last edits. */
export interface Grid {
  readonly base: LocatedNode;
  readonly variants: readonly CheckedVariant[];
  readonly sweeps: readonly SweptPath[];
  /** The changes that could not be folded into the base, since a variant or sweep would undo them. */
  readonly last: readonly CheckedEdit[];
  readonly notices: readonly Notice[];
}

export const VARIANT = "variant";

export function isVariantPath(path: string): boolean {
  return looseForm(path) === VARIANT;
}

/** Follows every path, and works each change in. One that is a mistake is noted and left out. */
export function gridOf(written: MergedDocument, parts: Parts, mistakes: Mistakes): Grid {
  const pin = written.changes.findLast(({ path }) => isVariantPath(path));
  const all = [...written.variants.values()].map((variant) => checkVariant(variant, written.draft, parts, mistakes));
  const variants = pin === undefined ? all : [variantNamed(all, pin.value)];
  const sweeps: SweptPath[] = [];
  // Paths are followed in the first cell, where a variant may have added what they name.
  let first = applyEdits(written.draft, variants[0]?.edits ?? [], parts);
  const addSweep = (edit: Edit): void => {
    const sweep = readSweep(edit, first, parts);
    const twin = sweeps.find(({ target }) => isSamePath(target, sweep.target));
    if (twin)
      throw new InputError(`${sweep.axis.path} is swept twice (also as ${twin.axis.path}). Keep one.`, edit.place);
    first = applyEdit(first, sweep.edits[0], parts);
    sweeps.push(sweep);
  };
  for (const edit of written.sweeps) mistakes.attempt(() => addSweep(edit));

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
  for (const change of written.changes) if (!isVariantPath(change.path)) mistakes.attempt(() => settle(change));

  const labelled = relabelled(sweeps, applyEdits(base, variants[0]?.edits ?? [], parts), parts);
  const grid = { base, variants, sweeps: labelled, last };
  return { ...grid, notices: checkMasking(grid, changes, first, parts.schema, mistakes) };
}

/**
 * Refuses a variant, sweep or change that can have no effect, since its cells would be labelled with what was not
 * played. It gives a notice of one that is overruled only in part. `draft` is the first cell's.
 */
function checkMasking(
  { variants, sweeps, last }: Omit<Grid, "notices">,
  changes: readonly CheckedEdit[],
  draft: LocatedNode,
  schema: Schema,
  mistakes: Mistakes,
): Notice[] {
  const notices: Notice[] = [];
  const report = (isVoid: boolean, { place }: Edit, path: string, fault: string, advice: string): void => {
    const notice = { place, path, fault, problem: `${path} ${fault} ${advice}` };
    if (isVoid) mistakes.add(notice);
    else notices.push(notice);
  };
  for (const { name, edits } of variants) {
    const swept = edits.filter(({ target }) => sweeps.some((by) => by.edits[1] && isSamePath(by.target, target)));
    const fault = `is also swept, so the value in the variant ${quote(name)} is never played.`;
    for (const edit of swept) report(swept.length === edits.length, edit, edit.path, fault, "Keep one of the two.");
  }
  const swept = sweeps.map(({ target, edits }) => ({ ...edits[0], target }));
  for (const [at, edit] of swept.entries()) {
    const later = [...swept.slice(at + 1), ...last].find((other) => replaces(other, edit, draft, schema));
    const fault = `is replaced whole, so the sweep of ${edit.path} would have no effect.`;
    if (later) report(true, later, later.path, fault, "Keep one of the two.");
  }
  const varied = [...variants.flatMap(({ edits }) => edits), ...swept];
  const stagesVary = varied.some(({ target }) => target.keys[0] === "stages");
  const stages = stagesOf(draft);
  for (const edit of [...varied, ...changes]) {
    const [section, only] = edit.target.keys;
    if (section !== "environment") continue;
    for (const key of only ? [only] : entriesOf(edit.value).keys()) {
      const masking = stages.filter(({ body }) => entriesOf(entriesOf(body).get("environment")).has(key));
      if (masking.length === 0) continue;
      const names = masking.map(({ name }) => quote(name));
      const where = `${masking.length > 1 ? "stages" : "stage"} ${listOf(names, "and")}`;
      const path = `environment.${key}`;
      const advice = `To change it there, use stages.${masking[0].id}.${path}.`;
      const isVoid = masking.length === stages.length && !stagesVary;
      report(isVoid, edit, path, `has no effect in the ${where}, whose own ${key} wins.`, advice);
    }
  }
  return notices;
}

/** Whether a later edit replaces something that holds all that an earlier one changes. */
function replaces(later: CheckedEdit, { target }: CheckedEdit, draft: LocatedNode, schema: Schema): boolean {
  const covers = (keys: readonly string[]): boolean =>
    keysMeant(later.target.keys, draft, schema).some((start) => startsWith(keys, start));
  const holds = keysMeant(target.keys, draft, schema).every(covers) && !isSamePath(target, later.target);
  return holds && !isMap(expand(later.target.shape, later.value));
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

function checkVariant({ name, edits }: Variant, base: LocatedNode, parts: Parts, mistakes: Mistakes): CheckedVariant {
  let draft = base;
  const check = (edit: Edit): CheckedEdit => {
    const standard = checkEdit(edit, draft, parts);
    draft = applyEdit(draft, standard, parts);
    return standard;
  };
  return { name, edits: edits.flatMap((edit) => mistakes.attempt(() => check(edit)) ?? []) };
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
