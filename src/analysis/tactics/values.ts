// The values that a field marked as a tactic can be given. All are in their stored form.
import { own, type Plain, type PlainRecord } from "../../common/plain.ts";
import type { Field, FieldType, TacticHints } from "../../engine/api/field.ts";

/** What the values to try depend on. */
export interface Situation {
  /** The character's sheet, as rules see it. */
  readonly sheet: object;
  /** The ids of the enemies that it can meet. */
  readonly enemies: readonly string[];
}

export function hintsOf({ tactic }: Field): TacticHints {
  return typeof tactic === "object" ? tactic : {};
}

/** Each value once, and none that is `known`. */
export function distinct(values: readonly Plain[], ...known: (Plain | undefined)[]): Plain[] {
  const seen = new Set(known.map((value) => JSON.stringify(value ?? null)));
  return values.filter((value) => seen.size < seen.add(JSON.stringify(value)).size);
}

function typicalValues(field: FieldType, { enemies }: Situation): Plain[] {
  if (field.type === "flag") return [false, true];
  if (field.type === "choice") {
    const lists = field.orCharacters && enemies.length > 1 ? enemies.map((id) => [id]) : [];
    return [...field.choices, ...lists];
  }
  if (field.type !== "integer" || field.min === undefined || field.max === undefined) return [];
  const { min, max } = field;
  return [0, 1, 0.5, 0.25, 0.75].map((share) => min + Math.round((max - min) * share));
}

/** A few values of a field that is no list, far enough apart to show what it can do. */
export function valuesToTry(field: Field, situation: Situation, item?: unknown): Plain[] {
  const values = hintsOf(field).tries?.(situation.sheet, item) ?? typicalValues(field, situation);
  const shorthand = field.type === "record" ? field.shorthand : undefined;
  const whole = (value: Plain): Plain => (shorthand && typeof value !== "object" ? { [shorthand]: value } : value);
  return distinct(values.map(whole));
}

function moved<T>(items: readonly T[], from: number, to: number): T[] {
  return items.toSpliced(from, 1).toSpliced(to, 0, items[from]);
}

/** A list with one item left out, or moved to the front, or one place up. */
export function rearranged(items: readonly Plain[]): Plain[][] {
  return [
    ...items.map((_, at) => items.toSpliced(at, 1)),
    ...items.slice(1).flatMap((_, before) => [moved(items, before + 1, 0), moved(items, before + 1, before)]),
  ];
}

/** The values one step from `value`, for a field that is no list. */
export function stepsFrom(field: Field, value: Plain | undefined, situation: Situation, item?: unknown): Plain[] {
  const steps = valuesToTry(field, situation, item);
  if (field.type === "integer" && typeof value === "number") {
    const { min = -Infinity, max = Infinity } = field;
    const tried = steps.map(Number);
    const stride = Math.ceil((Math.max(value, ...tried) - Math.min(value, ...tried)) / 10);
    steps.push(...[1, -1, stride, -stride].map((step) => value + step).filter((next) => next >= min && next <= max));
  }
  if (field.type === "choice" && Array.isArray(value)) {
    const unlisted = situation.enemies.filter((id) => !value.includes(id));
    // Listing the last enemy would change nothing, as it comes last anyway.
    const longer = unlisted.length > 1 ? unlisted.map((id) => [...value, id]) : [];
    const led = unlisted.map((id) => [id, ...value].slice(0, Math.max(1, situation.enemies.length - 1)));
    steps.push(...rearranged(value).filter(({ length }) => length > 0), ...longer, ...led);
  }
  return steps;
}

/** The fields of a list's records that are tactics of their own, such as when to use an item. */
function termsOf(item: FieldType): [string, Field][] {
  return Object.entries(item.type === "record" ? item.fields : {}).filter(([, field]) => field.tactic);
}

/** An item without its terms: what the character has, however it uses it. */
export function withoutTerms(type: FieldType, item: Plain): Plain {
  if (type.type !== "record") return item;
  const kept = Object.keys(type.fields).filter((key) => !type.fields[key].tactic && Object.hasOwn(item as object, key));
  return Object.fromEntries(kept.map((key) => [key, (item as PlainRecord)[key]]));
}

function bare(type: FieldType, item: Plain): string {
  return JSON.stringify(withoutTerms(type, item));
}

/** A character's list as the scenario wrote it, and the same as rules see it. */
interface WrittenList {
  readonly items: readonly Plain[];
  readonly seen: readonly unknown[];
}

/** The lists one step from `items`: rearranged, with an item on other terms, or with a written item put back. */
export function listsNear(
  type: FieldType,
  items: readonly Plain[],
  written: WrittenList,
  situation: Situation,
): Plain[] {
  const onOtherTerms = (item: Plain): Plain[] => {
    const place = written.items.findIndex((each) => bare(type, each) === bare(type, item));
    return termsOf(type).flatMap(([key, field]) => {
      const { [key]: now, ...rest } = item as PlainRecord;
      const isOptional = !field.required && field.default === undefined && field.defaultFrom === undefined;
      const others = [
        own(written.items[place] as PlainRecord, key) ?? [],
        stepsFrom(field, now, situation, written.seen[place]),
      ];
      return [...(isOptional ? [rest] : []), ...others.flat().map((value) => ({ ...rest, [key]: value }))];
    });
  };
  const had = new Set(items.map((item) => bare(type, item)));
  const lacked = written.items.filter((item) => !had.has(bare(type, item)));
  return [
    ...rearranged(items),
    ...items.flatMap((item, at) => onOtherTerms(item).map((other) => items.with(at, other))),
    ...lacked.flatMap((item) => [[...items, item], ...[item, ...onOtherTerms(item)].map((each) => [each, ...items])]),
  ];
}
