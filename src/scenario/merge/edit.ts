import { InputError, type Place } from "../../common/input-error.ts";
import { isSame, own, type Plain, type PlainRecord } from "../../common/plain.ts";
import { quote } from "../../common/text.ts";
import { durationsIn, withDuration } from "../../engine/api/field.ts";
import { entriesOf, itemsOf, type LocatedNode, locatedAt, sizeOf, toPlain } from "../parse/located-node.ts";
import type { Parts } from "../validate/parts.ts";
import { readShape } from "../validate/read-section.ts";
import { locate, type PathTarget } from "./locate.ts";
import { keysMeant, putInDraft, stagesOf } from "./merge.ts";

/** The value that standard keys lead to in a draft, with presets and defaults filled in. The draft may be unfinished. */
export function wholeAt(draft: LocatedNode, keys: readonly string[], parts: Parts): Plain | undefined {
  const [first, ...others] = keysMeant(keys, draft, parts.schema).map((each) => wholeOfOne(draft, each, parts));
  // A side has a value only where its members agree.
  return others.every((other) => isSame(other, first)) ? first : undefined;
}

function wholeOfOne(draft: LocatedNode, keys: readonly string[], parts: Parts): Plain | undefined {
  let value: Plain | undefined = wholeSection(draft, keys[0], keys[1], parts);
  for (const key of keys.slice(1)) {
    if (typeof value !== "object" || value === null) return undefined;
    value = Array.isArray(value) && !/^\d/.test(key) ? durationsIn(value).get(key) : own(value as PlainRecord, key);
  }
  return value;
}

/** With `only`, the section's other characters are left out. */
function wholeSection(draft: LocatedNode, section: string, only: string | undefined, parts: Parts): Plain {
  const rules = parts.rules(draft);
  const { defaults } = rules;
  const characters = entriesOf(entriesOf(draft).get("characters"));
  switch (section) {
    case "rules":
      return rules.value;
    case "environment":
      return parts.environment(draft, defaults).value;
    case "characters": {
      const wanted = [...characters].filter(([id]) => only === undefined || id === only);
      return Object.fromEntries(
        wanted.map(([id, node]) => {
          const { name, preset, side = id, count, value } = parts.character(id, node, defaults);
          return [id, { name, ...(preset === undefined ? {} : { preset }), side, count, ...value }];
        }),
      );
    }
    case "stages":
      return stagesOf(draft).map((stage) => {
        const { name, kind, body, position } = stage;
        const given = entriesOf(body).get("who");
        const who = given && given.value !== null ? itemsOf(given).map(toPlain) : [...characters.keys()];
        const environment = parts.environment(draft, defaults, stage).value;
        const condition = entriesOf(body).get("if");
        const common = { name, who, environment, ...(condition && { if: toPlain(condition) }) };
        return { [kind]: { ...common, ...parts.options(body, position, kind, defaults).value } };
      });
    default: {
      const written = entriesOf(draft).get(section);
      return parts.catalogs(draft, defaults).value[section] ?? (written && toPlain(written));
    }
  }
}

/** A value for a path, as from `--set`. */
export interface Change {
  readonly path: string;
  readonly value: Plain;
  /** For error messages, such as `{ file: "--set" }`. */
  readonly place?: Place;
}

/** A value for a path, from a variant, a sweep or a change. */
export interface Edit {
  readonly path: string;
  readonly value: LocatedNode;
  /** Of the path. */
  readonly place: Place;
  /** Where a sweep is written as maps within maps, the key that holds this one. */
  readonly within?: Edit;
}

/** An edit in standard spelling, with what it led to. */
export interface CheckedEdit extends Edit {
  readonly target: PathTarget;
}

/** In the budget, besides the value itself and the section that is copied to hold it. */
const EDIT_COST = 20;

export function editOf({ path, value, place = { file: "change" } }: Change): Edit {
  return { path, value: locatedAt(value, place), place };
}

export function checkEdit({ path, value, place }: Edit, draft: LocatedNode, { schema, budget }: Parts): CheckedEdit {
  const target = locate(path, place, draft, schema, value);
  const section = entriesOf(draft).get(target.keys[0]);
  budget.spend(EDIT_COST + sizeOf(value) * 4 + entriesOf(section).size + itemsOf(section).length * 4);
  return { path: target.path, value: readShape(target.shape, value, target.path, schema), place, target };
}

/** The path is followed anew in each draft, as an earlier edit may have moved what it names. */
export function applyEdit(draft: LocatedNode, edit: Edit, parts: Parts): LocatedNode {
  const checked = checkEdit(edit, draft, parts);
  const { target, value } = checked;
  parts.budget.spend((target.members?.length ?? 0) * (EDIT_COST + sizeOf(value) * 4));
  return keysMeant(target.keys, draft, parts.schema).reduce((so, keys) => putAt(so, keys, checked, parts), draft);
}

function putAt(draft: LocatedNode, keys: readonly string[], edit: CheckedEdit, parts: Parts): LocatedNode {
  const { target, value, place } = edit;
  const { shapes, path } = target;
  let ready = draft;
  for (const length of listsOnTheWay(target)) {
    // The list may be a preset's or a default, so it is written out before one item of it is changed.
    const list = wholeAt(ready, keys.slice(0, length), parts) ?? [];
    if (!/^\d/.test(keys[length])) {
      const changed = withDuration(list, keys[length], toPlain(value));
      return putInDraft(ready, keys.slice(0, length), locatedAt(changed, value.place), parts.schema);
    }
    const count = Array.isArray(list) ? list.length : 0;
    if (Number(keys[length]) >= count) {
      const extent = count === 0 ? "is empty" : `has only items 0 to ${count - 1}`;
      const which = target.members ? `${keys[1]}'s list` : "that list";
      throw new InputError(`The path ${quote(path)} leads nowhere: ${which} ${extent}.`, place);
    }
    const written = locatedAt(list, place);
    parts.budget.spend(sizeOf(written));
    ready = putInDraft(ready, keys.slice(0, length), written, parts.schema);
  }
  // A stage's kind cannot be removed, only what is under it.
  const emptiesStage = shapes.at(-2)?.type === "stage" && value.value === null;
  return putInDraft(ready, emptiesStage ? keys.slice(0, -1) : keys, value, parts.schema);
}

export function applyEdits(draft: LocatedNode, edits: readonly Edit[], parts: Parts): LocatedNode {
  return edits.reduce((edited, edit) => applyEdit(edited, edit, parts), draft);
}

/** How many keys lead to each list that the path goes into. */
function listsOnTheWay({ shapes }: PathTarget): number[] {
  return shapes.slice(0, -1).flatMap(({ type }, at) => (type === "list" ? [at + 1] : []));
}

export function startsWith(keys: readonly string[], start: readonly string[]): boolean {
  return start.every((key, at) => keys[at] === key);
}

export function isSamePath(first: PathTarget, second: PathTarget): boolean {
  return first.keys.length === second.keys.length && startsWith(first.keys, second.keys);
}

/** Whether the order of two edits could matter. */
export function mayClash(first: PathTarget, second: PathTarget): boolean {
  const [one, other] = [reachOf(first), reachOf(second)];
  return startsWith(one, other) || startsWith(other, one);
}

/** The keys of all that an edit can touch or depend on: renaming or removing a stage changes what other paths mean. */
function reachOf(target: PathTarget): readonly string[] {
  const { keys } = target;
  // Any edit of a character may change who is on a side.
  if (target.members) return ["characters"];
  if (keys[0] === "stages" && (keys.length <= 3 || keys[3] === "name")) return keys.slice(0, 1);
  return listsOnTheWay(target).length > 0 ? keys.slice(0, 2) : keys;
}
