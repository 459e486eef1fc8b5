import type { Plain } from "../../common/plain.ts";
import { toKelvin } from "../../engine/api/field.ts";
import { applyEdit, applyEdits } from "../merge/edit.ts";
import { wholeAt } from "../merge/whole-at.ts";
import type { LocatedNode } from "../parse/located-node.ts";
import type { Parts } from "../validate/parts.ts";
import { meaningOf, type SweptPath } from "./axis.ts";
import type { Grid } from "./grid.ts";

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
