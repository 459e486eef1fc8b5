import { InputError, type Place } from "../../common/input-error.ts";
import { own } from "../../common/plain.ts";
import { quote } from "../../common/text.ts";
import { entriesOf, isMap, itemsOf, keyPlaceOf, type LocatedNode, withValue } from "../parse/located-node.ts";
import { toId } from "../parse/names.ts";
import { nodeWithin, type Schema, type SchemaNode } from "../schema/schema.ts";
import { sorted } from "../validate/read-value.ts";

/** A record's shorthand, written out. */
export function expand(shape: SchemaNode, node: LocatedNode): LocatedNode {
  if (shape.type !== "record" || shape.shorthand === undefined || node.value === null || isMap(node)) return node;
  return withValue(node, new Map([[shape.shorthand, { value: node.value, place: node.place }]]));
}

/**
 * Lays one checked value over another: maps merge, and all else replaces. A null stays as a mark, since it must also
 * remove what a preset or the ruleset puts underneath later.
 */
export function merge(
  shape: SchemaNode,
  under: LocatedNode | undefined,
  over: LocatedNode,
  schema: Schema,
): LocatedNode {
  if (over.value === null) return shape.type === "stages" ? defaultStages(schema, over.place) : over;
  if (shape.type === "characters") return mergeCharacters(under, over, schema);
  if (under === undefined || under.value === null) return over;
  if (shape.type === "metrics") return withValue(under, new Map([...entriesOf(under), ...entriesOf(over)]));
  if (shape.type === "stage") {
    const [[kind, body]] = entriesOf(over);
    const earlier = entriesOf(under).get(kind);
    return earlier ? withValue(under, new Map([[kind, merge(schema.stages[kind], earlier, body, schema)]])) : over;
  }
  if (shape.type !== "record" && shape.type !== "map") return over;
  // A lone formula is the whole condition, and not one more beside those that were there.
  if (shape.type === "record" && !isMap(over) && shape.fields[shape.shorthand ?? ""]?.type === "formula") return over;
  const entries = new Map(entriesOf(expand(shape, under)));
  for (const [key, item] of entriesOf(expand(shape, over))) {
    entries.set(key, merge(nodeWithin(shape, key, schema), entries.get(key), item, schema));
  }
  return withValue(under, sorted(shape, entries));
}

function mergeCharacters(under: LocatedNode | undefined, over: LocatedNode, schema: Schema): LocatedNode {
  const characters = new Map(entriesOf(under));
  for (const [id, item] of entriesOf(over)) {
    if (item.value !== null) {
      characters.set(id, merge(schema.character, characters.get(id), expand(schema.character, item), schema));
    } else if (!characters.delete(id)) {
      const problem = `${quote(item.title ?? id)} is empty, which removes a character, but there is none to remove.`;
      throw new InputError(
        `${problem} Give it a preset or figures, or {} for the ruleset's defaults.`,
        keyPlaceOf(item),
      );
    }
  }
  return withValue(under ?? over, characters);
}

/** The source of a stage that nobody wrote. */
export const IMPLIED = "implied";

export function defaultStages(schema: Schema, place: Place): LocatedNode {
  const [kind] = Object.keys(schema.stages);
  return { value: [{ value: new Map([[kind, { value: new Map(), place }]]), place, source: IMPLIED }], place };
}

/** Lays a checked value over what `keys` lead to. Any list on the way must be written out already. */
export function put(
  shape: SchemaNode,
  node: LocatedNode | undefined,
  keys: readonly string[],
  value: LocatedNode,
  schema: Schema,
): LocatedNode {
  if (keys.length === 0) return merge(shape, node, value, schema);
  const [key, ...rest] = keys;
  const inner = nodeWithin(shape, key, schema);
  const holder = node === undefined || node.value === null ? { value: new Map(), place: value.place } : node;
  if (shape.type === "list" || shape.type === "stages") {
    const [items, position] = [itemsOf(holder), Number(key)];
    if (rest.length === 0 && value.value === null) return withValue(holder, items.toSpliced(position, 1));
    const under = rest.length === 0 && shape.type === "list" ? undefined : items[position];
    return withValue(holder, items.with(position, put(inner, under, rest, value, schema)));
  }
  if (shape.type === "characters" && rest.length === 0) {
    return merge(shape, node, withValue(holder, new Map([[key, { ...value, title: key }]])), schema);
  }
  const entries = new Map(entriesOf(expand(shape, holder)));
  const isNew = !entries.has(key);
  entries.set(key, put(inner, entries.get(key), rest, value, schema));
  return withValue(
    holder,
    isNew && (shape.type === "record" || shape.type === "map") ? sorted(shape, entries) : entries,
  );
}

/** A draft, which is a map of sections, with a value laid over part of one. */
export function putInDraft(
  draft: LocatedNode,
  keys: readonly string[],
  value: LocatedNode,
  schema: Schema,
): LocatedNode {
  const [key, ...rest] = keys;
  const sections = new Map(entriesOf(draft));
  return withValue(draft, sections.set(key, put(schema.sections[key], sections.get(key), rest, value, schema)));
}

export interface DraftStage {
  readonly id: string;
  readonly name: string;
  readonly kind: string;
  readonly position: number;
  /** `["stages", "0", "swim"]`. */
  readonly path: readonly string[];
  readonly node: LocatedNode;
  /** What lies under its kind. */
  readonly body: LocatedNode;
}

export function stagesOf(draft: LocatedNode): DraftStage[] {
  return itemsOf(entriesOf(draft).get("stages")).map((node, position) => {
    const [[kind, body]] = entriesOf(node);
    const name = String(entriesOf(body).get("name")?.value ?? `${kind}-${position}`);
    return { id: toId(name), name, kind, position, path: ["stages", String(position), kind], node, body };
  });
}

// `sides.party.target` stands for `characters.ID.target` of each member of the side. Only paths have this section.

export const SIDES = "sides";

/** The ids of each side's characters, by the side's id. */
export function sidesIn(draft: LocatedNode, { ruleset }: Schema): Map<string, string[]> {
  const sides = new Map<string, string[]>();
  for (const [id, character] of entriesOf(entriesOf(draft).get("characters"))) {
    const given = entriesOf(character);
    const preset = own(ruleset.presets, String(given.get("preset")?.value));
    const side = toId(String((given.has("side") ? given.get("side")?.value : preset?.side) ?? id));
    if (!sides.has(side)) sides.set(side, []);
    sides.get(side)?.push(id);
  }
  return sides;
}

/** The standard keys of all that a path stands for: its own, or those of each member of its side. */
export function keysMeant(keys: readonly string[], draft: LocatedNode, schema: Schema): (readonly string[])[] {
  if (keys[0] !== SIDES) return [keys];
  return (sidesIn(draft, schema).get(keys[1]) ?? []).map((id) => ["characters", id, ...keys.slice(2)]);
}
