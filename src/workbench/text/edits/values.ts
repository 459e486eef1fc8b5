import { isMap, isNode } from "yaml";
import { isInputError } from "../../../common/input-error.ts";
import type { Plain, PlainRecord } from "../../../common/plain.ts";
import { valueText } from "../../../report/words.ts";
import { changeScenario, valueAt } from "../../../scenario/change-scenario.ts";
import { keysMeant } from "../../../scenario/merge/merge.ts";
import { looseForm } from "../../../scenario/parse/names.ts";
import type { Scenario } from "../../../scenario/scenario.ts";
import { attempt, type CheckedText } from "../check.ts";
import { keyText, moved, nodeOf, pairIn, pairsIn, reorder, takeOut } from "../nodes.ts";
import { followPath } from "../paths.ts";
import type { Revision } from "../revision.ts";
import { type FormEdit, refuseEdit } from "../rewrite.ts";

function presentValue(present: Scenario, path: string): Plain | undefined {
  return valueAt(present, present.cells[0], path);
}

function refuseIfOverridden(path: string, value: Plain, after: CheckedText, before: CheckedText): [] {
  const spelled = (present: Scenario): string => JSON.stringify(presentValue(present, path));
  const meant = attempt(() => spelled(changeScenario(before.present, [{ path, value }])));
  if (isInputError(meant) || meant === attempt(() => spelled(after.present))) return [];
  return refuseEdit("A fixed value, sweep or variant overrides this. They are listed at the foot of the Scene tab.");
}

/**
 * A variant that changes nothing often stands for the value that the scenario had, as in `defender: {}`. It is given
 * that value where it would otherwise belie its name, or become the same as another variant.
 */
function keepVariantsApart(revision: Revision, path: string, value: Plain | undefined): void {
  const { scenario, present } = revision.before;
  const variants = pairsIn(pairIn(revision.top, "variants")?.value).map(([variant]) => ({
    variant,
    own: pairsIn(variant.value).find(([pair]) => followPath(scenario, keyText(pair))?.keys.join(".") === path)?.[0],
  }));
  if (!variants.some(({ own }) => own)) return;
  const old = presentValue(present, path) ?? null;
  const next = attempt(() => presentValue(changeScenario(present, [{ path, value: value ?? null }]), path));
  if (isInputError(next) || valueText(next) === valueText(old)) return;
  const isTaken = variants.some(({ own }) => own && looseForm(String(own.value)) === looseForm(valueText(next)));
  for (const { variant, own } of variants) {
    if (own || !(isTaken || looseForm(keyText(variant)) === looseForm(valueText(old)))) continue;
    if (!isMap(variant.value)) variant.value = nodeOf(revision.document, {});
    if (isMap(variant.value))
      variant.value.items.push(revision.document.createPair(path, nodeOf(revision.document, old)));
    revision.notes.push(`The variant “${keyText(variant)}” keeps ${valueText(old)}.`);
  }
}

/** The standard keys of each field that a path stands for, as a side's path does for one on each member's sheet. */
function fieldsMeant(scenario: Scenario, path: string): (readonly string[])[] {
  const { grid, parts } = scenario.origin;
  return keysMeant(followPath(scenario, path)?.keys ?? path.split("."), grid.base, parts.schema);
}

/** Takes out any line under `set` that would outrank a field. What it gave to the rest of a side goes on their sheets. */
function unfix(revision: Revision, path: string): void {
  for (const [pair, map] of pairsIn(pairIn(revision.top, "set")?.value)) {
    const fields = fieldsMeant(revision.before.present, keyText(pair));
    if (!fields.some((keys) => keys.join(".") === path)) continue;
    takeOut(map, pair);
    if (map.items.length === 0) revision.set(["set"], undefined);
    for (const keys of fields) revision.set(keys, isNode(pair.value) ? pair.value.toJS(revision.document) : undefined);
  }
}

/** Gives a field a value, or with undefined takes its value out. */
export function setValue(keys: readonly string[], value: Plain | undefined): FormEdit {
  const path = keys.join(".");
  return {
    apply(revision) {
      unfix(revision, path);
      revision.set(keys, value);
      keepVariantsApart(revision, path, value);
    },
    review: (after, before) => (value === undefined ? [] : refuseIfOverridden(path, value, after, before)),
  };
}

/** Changes a list item by item, so that the others keep their comments. `change` is given nodes, then plain values. */
function editList(
  keys: readonly string[],
  change: <T>(items: readonly T[], itemOf: (value: Plain) => T) => T[],
): FormEdit {
  const path = keys.join(".");
  return {
    apply(revision) {
      const list = revision.list(keys);
      reorder(
        list,
        change<unknown>(list.items, (value) => nodeOf(revision.document, value)),
      );
    },
    prunes: true,
    review(after, before) {
      const items = (presentValue(before.present, path) ?? []) as readonly Plain[];
      return refuseIfOverridden(
        path,
        change(items, (value) => value),
        after,
        before,
      );
    },
  };
}

export function addItem(keys: readonly string[], value: Plain, at = Infinity): FormEdit {
  return editList(keys, (items, itemOf) => items.toSpliced(at, 0, itemOf(value)));
}

export function removeItem(keys: readonly string[], at: number): FormEdit {
  return editList(keys, (items) => items.toSpliced(at, 1));
}

export function moveItem(keys: readonly string[], from: number, to: number): FormEdit {
  return editList(keys, (items) => moved(items, from, to));
}

/** Several edits as one step. Only the first may rename or remove. */
export function inOneStep(...edits: readonly FormEdit[]): FormEdit {
  return {
    apply(revision) {
      for (const edit of edits) edit.apply(revision);
    },
    prunes: edits.some(({ prunes }) => prunes),
    review: (after, before) => edits.flatMap((edit) => edit.review?.(after, before) ?? []),
  };
}

/** Sets each value of a record under `keys`, and leaves alone all that the record does not give. */
export function setValues(keys: readonly string[], record: PlainRecord): FormEdit {
  const isRecord = (value: Plain): value is PlainRecord =>
    typeof value === "object" && !!value && !Array.isArray(value);
  const edits = Object.entries(record).map(([key, value]) =>
    isRecord(value) ? setValues([...keys, key], value) : setValue([...keys, key], value),
  );
  return inOneStep(...edits);
}

/** Writes the paths and values of a plan, a style or a lever where the form shows them. */
export function setParams(params: PlainRecord, present: Scenario): FormEdit {
  const edits = Object.entries(params).flatMap(([path, value]) =>
    fieldsMeant(present, path).map((keys) => setValue(keys, value ?? undefined)),
  );
  return inOneStep(...edits);
}
