import { own, type Plain, type PlainRecord } from "../common/plain.ts";
import type { Field, FieldType } from "../engine/field.ts";
import type { AnyRuleset } from "../engine/ruleset.ts";
import { NONE, sorted, takesNone } from "./read-value.ts";

/** Something in a value that only the whole cell can vouch for: a name, or a required field that is not there. */
export interface LooseEnd {
  readonly path: readonly string[];
  readonly type: FieldType;
  /** Undefined where a required field is missing. */
  readonly id: string | undefined;
}

export interface Completion {
  readonly ruleset: AnyRuleset;
  /** The settings that other fields take their defaults from. */
  readonly defaults: PlainRecord;
  readonly looseEnds: LooseEnd[];
}

/** A checked value made whole: shorthand written out, defaults filled in and nulls gone. */
export function complete(
  type: FieldType,
  written: Plain | undefined,
  fallback: Plain | undefined,
  path: readonly string[],
  context: Completion,
): Plain | undefined {
  const value = written ?? fallback;
  if (value === undefined || value === null) return undefined;
  if (value === NONE && takesNone(type, context.ruleset)) return type.type === "list" ? [] : undefined;
  switch (type.type) {
    case "list": {
      const items: readonly Plain[] = Array.isArray(value) ? value : [value];
      return items.map((item, at) => complete(type.of, item, undefined, [...path, String(at)], context) ?? null);
    }
    case "record": {
      const [over, under] = [written, fallback].map((layer) => asRecord(layer, type.shorthand));
      const whole: [string, Plain][] = [];
      for (const key in type.fields) {
        const field = type.fields[key];
        const given = own(over, key);
        const usual = own(under, key) ?? defaultOf(field, context);
        const item = isSettled(field, given, usual) ? usual : complete(field, given, usual, [...path, key], context);
        if (item !== undefined && item !== null) whole.push([key, item]);
        else if (field.required) context.looseEnds.push({ path: [...path, key], type: field, id: undefined });
      }
      return Object.fromEntries(whole);
    }
    case "map": {
      const [over, under] = [written, fallback].map((layer) => asRecord(layer));
      const items = sorted(type, new Map([...Object.entries(under ?? {}), ...Object.entries(over ?? {})]));
      const whole = [...items].filter(([, item]) => item !== null);
      return Object.fromEntries(
        whole.map(([key]) => {
          if (isName(type.keys)) context.looseEnds.push({ path: [...path, key], type: type.keys, id: key });
          return [key, complete(type.of, own(over, key), own(under, key), [...path, key], context) ?? null];
        }),
      );
    }
    default:
      if (isName(type)) context.looseEnds.push({ path, type, id: String(value) });
      return value;
  }
}

/** Most settings are left alone, and their plain defaults need no work. */
function isSettled(field: Field, given: Plain | undefined, usual: Plain | undefined): boolean {
  return given === undefined && typeof usual !== "object" && !isName(field) && !("of" in field || "fields" in field);
}

function isName({ type }: FieldType): boolean {
  return type === "side" || type === "character" || type === "entry";
}

function defaultOf(field: Field, { defaults }: Completion): Plain | undefined {
  return (field.defaultFrom === undefined ? undefined : own(defaults, field.defaultFrom)) ?? field.default;
}

function asRecord(value: Plain | undefined, shorthand?: string): PlainRecord | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === "object" && !Array.isArray(value)) return value as PlainRecord;
  return shorthand === undefined ? undefined : { [shorthand]: value };
}

/** The settings that any field within `type` takes its default from. */
export function defaultSources(type: FieldType | Field): string[] {
  const inner = type.type === "record" ? Object.values(type.fields) : "of" in type ? [type.of] : [];
  return [...("defaultFrom" in type && type.defaultFrom ? [type.defaultFrom] : []), ...inner.flatMap(defaultSources)];
}
