import type { Plain, PlainRecord } from "../../common/plain.ts";
import { capitalised } from "../../common/text.ts";
import { type Field, type Fields, type FieldType, labelOf } from "../../engine/api/field.ts";
import type { Setup } from "../../engine/api/setup.ts";
import { valueText } from "../../report/words.ts";

export interface Option {
  readonly id: string;
  readonly name: string;
}

const MILD = "60F";

/** The words that a field may take in this cell, if it takes one of a few. */
export function optionsOf(type: FieldType, setup: Setup): readonly Option[] | undefined {
  switch (type.type) {
    case "choice":
      return type.choices.map((id) => ({ id, name: id === "gm" ? "GM" : labelOf(id) }));
    case "side":
      return setup.sides;
    case "character":
      return setup.characters;
    case "entry":
      return Object.keys(setup.catalogs[type.catalog]).map((id) => ({ id, name: labelOf(id) }));
    default:
      return undefined;
  }
}

/** Something to put in a field that must not be empty, for the user to change. */
export function startingValue(type: FieldType, setup: Setup): Plain {
  switch (type.type) {
    case "integer":
    case "number":
    case "dice":
      return Math.max(type.min ?? 0, Math.min(type.max ?? Infinity, 10));
    case "share":
      return 0.5;
    case "temperature":
      return MILD;
    case "list":
      return [startingValue(type.of, setup)];
    case "record":
      return requiredValues(type.fields, setup);
    default:
      return optionsOf(type, setup)?.[0]?.id ?? null;
  }
}

export function requiredValues(fields: Fields | undefined, setup: Setup): PlainRecord {
  const required = Object.entries(fields ?? {}).filter(([, field]) => field.required);
  return Object.fromEntries(required.map(([key, field]) => [key, startingValue(field, setup)]));
}

/** "Health (HEA)" is too long for a small box, so a unit stands in the label only where it adds something. */
export function labelWithUnit(key: string, field: Field): string {
  const label = capitalised(labelOf(key, field));
  const isTelling = field.unit !== undefined && !/^[A-Z]/.test(field.unit) && !label.toLowerCase().includes(field.unit);
  return isTelling ? `${label} (${field.unit})` : label;
}

/** A record's values on one line, without those that go without saying: "ki cost 4 · damage 3". */
export function figuresText(figures: PlainRecord | undefined, fields: Fields): string {
  return Object.entries(figures ?? {})
    .filter(([key, value]) => Object.hasOwn(fields, key) && valueText(value) !== valueText(fields[key].default))
    .map(([key, value]) => {
      const field = fields[key];
      const label = shortLabel(key, field).replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase());
      if (value === true) return label;
      if (field.type === "formula") return String(value);
      return `${label} ${field.type === "record" && typeof value === "object" ? figuresText(value as PlainRecord, field.fields) : valueText(value)}`;
    })
    .join(" · ");
}

/** An attribute goes by its abbreviation where it has one. */
function shortLabel(key: string, field: Field): string {
  return /^[A-Z]{2}/.test(field.unit ?? "") && key === field.unit?.toLowerCase() ? field.unit : labelOf(key, field);
}

/** "weapons" gives "weapon". */
export function oneOf(catalog: string): string {
  return labelOf(catalog).toLowerCase().replace(/s$/, "");
}
