import { InputError, type Place } from "../../common/input-error.ts";
import { closest, suggest } from "../../common/suggest.ts";
import { quote } from "../../common/text.ts";
import type { FieldType } from "../../engine/api/field.ts";
import { LIMITS } from "../limits.ts";
import { findKey, nearKey, suggestKey } from "../parse/keys.ts";
import { entriesOf, isMap, type LocatedNode } from "../parse/located-node.ts";
import { looseForm, toId } from "../parse/names.ts";
import { HEADING, METRIC_FORMULA, type Schema, type SchemaNode } from "../schema/schema.ts";
import { readMetricId } from "../validate/read-scalar.ts";
import { readMapKey } from "../validate/read-value.ts";
import { SIDES, sidesIn, stagesOf } from "./merge.ts";

/** What a path leads to. */
export interface PathTarget {
  /** As the user wrote it, with case, padding and aliases made standard. */
  readonly path: string;
  /** The one spelling of it, with a stage by position and kind. */
  readonly keys: readonly string[];
  /** The shape that each key leads to. */
  readonly shapes: readonly SchemaNode[];
  readonly shape: SchemaNode;
  /** For a path to a whole side, the ids of its characters. */
  readonly members?: readonly string[];
}

interface Walk {
  readonly path: string;
  readonly place: Place;
  readonly draft: LocatedNode;
  readonly schema: Schema;
  readonly value: LocatedNode | undefined;
  /** The path so far, and the words of it that are left. */
  readonly here: string;
  readonly rest: readonly string[];
}

interface PathStep {
  readonly key: string;
  readonly shape: SchemaNode;
  /** How many words of the path it takes, if not one. */
  readonly length?: number;
  readonly spelling?: string;
}

/** Follows a path through a draft. With `value`, its last key may name a character or entry that the value adds. */
export function locate(
  path: string,
  place: Place,
  draft: LocatedNode,
  schema: Schema,
  value?: LocatedNode,
): PathTarget {
  let walk: Walk = { path, place, draft, schema, value, here: "", rest: path.split(".") };
  if (path.length > LIMITS.nameLength * 5 || walk.rest.length > LIMITS.nesting) refuse(walk, "it is far too long.");
  const keys: string[] = [];
  const shapes: SchemaNode[] = [];
  while (walk.rest.length > 0) {
    const { key, shape, length = 1, spelling = key } = nextStep(walk, shapes.at(-1));
    keys.push(key);
    shapes.push(shape);
    const here = length === 0 ? walk.here : walk.here ? `${walk.here}.${spelling}` : spelling;
    walk = { path, place, draft, schema, value, here, rest: walk.rest.slice(length) };
  }
  const target = { path: walk.here, keys, shapes, shape: shapes[shapes.length - 1] };
  if (Object.hasOwn(schema.sections, keys[0])) return target;
  if (keys.length === 1) refuse(walk, "name a side and a key, as in sides.party.target.");
  return { ...target, members: sidesIn(draft, schema).get(keys[1]) };
}

function nextStep(walk: Walk, from: SchemaNode | undefined): PathStep {
  const { schema, here, rest } = walk;
  const typed = rest[0].trim();
  switch (from?.type) {
    case undefined: {
      const key = findKey(typed, schema.sections);
      if (key !== undefined) return { key, shape: schema.sections[key] };
      if (looseForm(typed) !== SIDES) refuse(walk, adviseOnSection(walk));
      return { key: SIDES, shape: { type: "map", keys: { type: "side" }, of: schema.character } };
    }
    case "characters":
      return nameStep(walk, [...writtenIds(walk, here)], { type: "character" }, schema.character);
    case "metrics":
      return { key: readMetricId(rest.join("."), walk.place), shape: METRIC_FORMULA, length: rest.length };
    case "stages":
      return stageStep(walk);
    case "stage": {
      const kind = from.kind as string;
      const named = findKey(typed, schema.stages);
      if (named && named !== kind && !findKey(typed, schema.stages[kind].fields)) {
        refuse(walk, `${here} is of the kind ${kind}, not ${named}.`);
      }
      return { key: kind, shape: schema.stages[kind], length: named === kind ? 1 : 0 };
    }
    case "record": {
      const key = findKey(typed, from.fields);
      if (key === undefined) refuse(walk, `${here} has no key ${quote(typed)}. ${suggestKey(typed, from.fields)}`);
      return { key, shape: from.fields[key] };
    }
    case "list":
      if (from.durations && !/^\d/.test(typed)) return { key: keyOf(walk, from.of, 1), shape: from.durations };
      if (!/^\d{1,6}$/.test(typed)) refuse(walk, `${here} is a list, whose items are numbered from 0.`);
      return { key: String(Number(typed)), shape: from.of };
    case "map": {
      if (Object.hasOwn(schema.entries, here)) {
        const ids = [...Object.keys(schema.ruleset.catalogs?.[here].entries ?? {}), ...writtenIds(walk, here)];
        return nameStep(walk, [...new Set(ids)], from.keys, from.of);
      }
      if (here === SIDES) return sideStep(walk);
      const length = "fields" in from.of || "of" in from.of ? 1 : rest.length;
      return { key: keyOf(walk, from.keys, length), shape: from.of, length };
    }
    default:
      return refuse(walk, `${here} is one value, with no parts.`);
  }
}

function writtenIds({ draft }: Walk, section: string): Iterable<string> {
  return entriesOf(entriesOf(draft).get(section)).keys();
}

function keyOf({ rest, place, here, schema }: Walk, keys: FieldType, length: number): string {
  return readMapKey(keys, { value: rest.slice(0, length).join("."), place }, here, schema.ruleset);
}

/** The run of words that spells one of `ids`: a name such as "Mr. Li" holds a dot. */
function findName(walk: Walk, ids: readonly string[], keys: FieldType): { id: string; length: number } | undefined {
  let found: { id: string; length: number } | undefined;
  for (let length = 1; length <= walk.rest.length; length++) {
    // `a.def` is a's def even beside a character called `a-def`, but `Mr. Li` is never the Li of Mr.
    if (found && !/^( |$)/.test(walk.rest[length - 1])) break;
    const name = walk.rest.slice(0, length).join(".").trim();
    if (name === "" || name.length > LIMITS.nameLength) continue;
    const id = ids.includes(name) ? name : keyOf(walk, keys, length);
    if (ids.includes(id)) found = { id, length };
  }
  return found;
}

function nameStep(walk: Walk, ids: readonly string[], keys: FieldType, shape: SchemaNode): PathStep {
  const found = findName(walk, ids, keys);
  if (found !== undefined) return { key: found.id, shape, length: found.length };
  const { here, rest, value, schema } = walk;
  const typed = rest[0].trim();
  const advice = (here === "characters" && adviseOnSide(walk)) || suggest(typed, ids);
  const unknown = `${quote(typed)} is not among the ${here}. ${advice}`;
  if (rest.length > 1 || typed === "" || (value?.value ?? null) === null) refuse(walk, unknown);
  // A slip in a name must not quietly add someone.
  const key = keyOf(walk, keys, 1);
  if (here === "characters") {
    const hasSide = [...entriesOf(value).keys()].some((given) => findKey(given, schema.character.fields) === "side");
    if (!hasSide) refuse(walk, `${unknown} To add a character, give its side too.`);
  } else if (!isMap(value) || closest(key, ids) !== undefined) {
    refuse(walk, `${unknown} To add it, set ${here} to { ${key}: { ... } }.`);
  }
  return { key, shape };
}

function sideStep(walk: Walk): PathStep {
  const ids = [...sidesIn(walk.draft, walk.schema).keys()];
  const found = findName(walk, ids, { type: "side" });
  if (found !== undefined) return { key: found.id, shape: walk.schema.character, length: found.length };
  const typed = walk.rest[0].trim();
  const isCharacter = [...writtenIds(walk, "characters")].includes(toId(typed));
  const advice = isCharacter ? `Did you mean ${quote(["characters", ...walk.rest].join("."))}?` : suggest(typed, ids);
  return refuse(walk, `there is no side ${quote(typed)}. ${advice}`);
}

/** For a path that has a side's name where a character's or a section's belongs. */
function adviseOnSide({ draft, schema, rest }: Walk): string | undefined {
  if (rest.length < 2 || !sidesIn(draft, schema).has(toId(rest[0]))) return undefined;
  return `For the whole side, write ${quote([SIDES, ...rest].join("."))}.`;
}

function stageStep(walk: Walk): PathStep {
  const stages = stagesOf(walk.draft);
  const ids = stages.map(({ id }) => id);
  const typed = walk.rest[0].trim();
  const numbered = /^\d+$/.test(typed) ? stages.at(Number(typed)) : undefined;
  const { id, length } = findName(walk, ids, { type: "character" }) ?? {};
  const stage = stages.find((other) => other.id === id) ?? numbered;
  if (stage === undefined) {
    const positions = `Positions run from 0 to ${stages.length - 1}.`;
    refuse(walk, `there is no stage ${quote(typed)}. ${suggest(typed, ids)} ${positions}`);
  }
  if (numbered && stage !== numbered) {
    refuse(walk, `${typed} is one stage's name and another's position. Put a letter in that name.`);
  }
  return { key: String(stage.position), shape: { type: "stage", kind: stage.kind }, length, spelling: id };
}

function adviseOnSection(walk: Walk): string {
  const { sections, rules, environment } = walk.schema;
  const typed = walk.rest[0].trim();
  const whole = findKey(typed, { ...HEADING, ruleset: {} });
  if (whole !== undefined) return `${whole} holds for the whole scenario, so it cannot differ between cells.`;
  const homes = {
    characters: [...writtenIds(walk, "characters")].includes(toId(typed)),
    environment: findKey(typed, environment.fields),
    rules: findKey(typed, rules.fields),
  };
  const home = Object.entries(homes).find(([, isThere]) => isThere)?.[0];
  const advice = home
    ? `Did you mean ${quote(`${home}.${walk.path.trim()}`)}?`
    : (adviseOnSide(walk) ?? suggest(nearKey(typed, sections) ?? typed, [...Object.keys(sections), SIDES]));
  return `a path cannot start with ${quote(typed)}. ${advice}`;
}

function refuse({ path, place }: Walk, why: string): never {
  throw new InputError(`The path ${quote(path)} leads nowhere: ${why.trim()}`, place);
}
