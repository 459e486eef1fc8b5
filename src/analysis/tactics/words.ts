import { own, type Plain, type PlainRecord, spelled } from "../../common/plain.ts";
import { capitalised } from "../../common/text.ts";
import { type Field, type FieldType, labelOf } from "../../engine/api/field.ts";
import type { Named, Setup } from "../../engine/api/setup.ts";
import { type Cast, type Subject, sideInWords } from "../side-in-words.ts";
import { hintsOf } from "./values.ts";

/** A side whose name would be misread as a word of the sentence is "side a" or "side us". */
export function sideAsSubject({ id, name }: Named, characters: Cast): Subject {
  const isWord = /^(.|us|we|me|you|them|they)$/iu.test(name);
  return isWord ? { text: `side ${name}`, isPlural: false } : sideInWords(characters, id, name);
}

/** "whom the party attacks first" */
export function aboutInWords(key: string, field: Field, { text, isPlural }: Subject): string {
  const { about } = hintsOf(field);
  if (about === undefined) return `${text}${isPlural ? "'" : "'s"} “${labelOf(key, field)}”`;
  return about.replaceAll("{s}", isPlural ? "" : "s").replaceAll("{who}", () => text);
}

export function itemInWords(type: FieldType, item: Plain, setup: Setup): string {
  if (type.type === "entry") return String(item).split("-").map(capitalised).join(" ");
  if (type.type === "character") return setup.characters.find(({ id }) => id === item)?.name ?? String(item);
  if (type.type !== "record") return typeof item === "boolean" ? (item ? "yes" : "no") : spelled(item);
  const parts = Object.entries(type.fields).flatMap(([key, field]) => {
    const value = own(item as PlainRecord, key);
    if (value === undefined) return [];
    return key === type.shorthand ? itemInWords(field, value, setup) : valueInWords(key, field, value, setup);
  });
  return parts.filter(Boolean).join(" ");
}

/** A stored value as an order to a player, in the ruleset's words if it has any. */
export function valueInWords(key: string, field: Field, value: Plain | undefined, setup: Setup): string {
  const itemType = field.type === "list" ? field.of : ({ type: "character" } as const);
  const items = Array.isArray(value) ? value.map((item) => itemInWords(itemType, item, setup)) : undefined;
  const { words } = hintsOf(field);
  if (words && value !== undefined) return words(items ?? value);
  const text = items?.join(", then ") ?? (value === undefined ? "" : itemInWords(field, value, setup));
  const label = labelOf(key, field).replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase());
  return `${label}: ${text || "none"}`;
}
