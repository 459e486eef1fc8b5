import { InputError, type Place } from "../common/input-error.ts";
import { quote } from "../common/suggest.ts";
import { type Outline, type Shape, shapeWithin } from "./outline.ts";
import { entriesOf, isMap, itemsOf, keyPlaceOf, type Placed, withValue } from "./placed.ts";
import { sorted } from "./read-value.ts";

/** A record's shorthand, written out. */
export function expand(shape: Shape, node: Placed): Placed {
  if (shape.type !== "record" || shape.shorthand === undefined || node.value === null || isMap(node)) return node;
  return withValue(node, new Map([[shape.shorthand, { value: node.value, place: node.place }]]));
}

/**
 * Lays one checked value over another: maps merge, and all else replaces. A null stays as a mark, since it must also
 * remove what a preset or the ruleset puts underneath later.
 */
export function merge(shape: Shape, under: Placed | undefined, over: Placed, outline: Outline): Placed {
  if (over.value === null) return shape.type === "stages" ? defaultStages(outline, over.place) : over;
  if (shape.type === "characters") return mergeCharacters(under, over, outline);
  if (under === undefined || under.value === null) return over;
  if (shape.type === "stage") {
    const [[kind, body]] = entriesOf(over);
    const earlier = entriesOf(under).get(kind);
    return earlier ? withValue(under, new Map([[kind, merge(outline.stages[kind], earlier, body, outline)]])) : over;
  }
  if (shape.type !== "record" && shape.type !== "map") return over;
  const entries = new Map(entriesOf(expand(shape, under)));
  for (const [key, item] of entriesOf(expand(shape, over))) {
    entries.set(key, merge(shapeWithin(shape, key, outline), entries.get(key), item, outline));
  }
  return withValue(under, sorted(shape, entries));
}

function mergeCharacters(under: Placed | undefined, over: Placed, outline: Outline): Placed {
  const characters = new Map(entriesOf(under));
  for (const [id, item] of entriesOf(over)) {
    if (item.value !== null) {
      characters.set(id, merge(outline.character, characters.get(id), expand(outline.character, item), outline));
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

export function defaultStages(outline: Outline, place: Place): Placed {
  const [kind] = Object.keys(outline.stages);
  return { value: [{ value: new Map([[kind, { value: new Map(), place }]]), place, source: IMPLIED }], place };
}

/** Lays a checked value over what `keys` lead to. Any list on the way must be written out already. */
export function put(
  shape: Shape,
  node: Placed | undefined,
  keys: readonly string[],
  value: Placed,
  outline: Outline,
): Placed {
  if (keys.length === 0) return merge(shape, node, value, outline);
  const [key, ...rest] = keys;
  const inner = shapeWithin(shape, key, outline);
  const holder = node === undefined || node.value === null ? { value: new Map(), place: value.place } : node;
  if (shape.type === "list" || shape.type === "stages") {
    const [items, position] = [itemsOf(holder), Number(key)];
    if (rest.length === 0 && value.value === null) return withValue(holder, items.toSpliced(position, 1));
    const under = rest.length === 0 && shape.type === "list" ? undefined : items[position];
    return withValue(holder, items.with(position, put(inner, under, rest, value, outline)));
  }
  if (shape.type === "characters" && rest.length === 0) {
    return merge(shape, node, withValue(holder, new Map([[key, { ...value, title: key }]])), outline);
  }
  const entries = new Map(entriesOf(expand(shape, holder)));
  const isNew = !entries.has(key);
  entries.set(key, put(inner, entries.get(key), rest, value, outline));
  return withValue(
    holder,
    isNew && (shape.type === "record" || shape.type === "map") ? sorted(shape, entries) : entries,
  );
}

/** A draft, which is a map of sections, with a value laid over part of one. */
export function putInDraft(draft: Placed, keys: readonly string[], value: Placed, outline: Outline): Placed {
  const [key, ...rest] = keys;
  const sections = new Map(entriesOf(draft));
  return withValue(draft, sections.set(key, put(outline.sections[key], sections.get(key), rest, value, outline)));
}
