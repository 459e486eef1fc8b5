import type { Place } from "../../common/input-error.ts";
import { InputError } from "../../common/input-error.ts";
import { quote } from "../../common/text.ts";
import { type FieldType, typeOfValue } from "../../engine/api/field.ts";
import type { LocatedNode } from "../parse/located-node.ts";
import { parseYaml } from "../parse/parse-yaml.ts";

export function takesNumbers({ type }: FieldType): boolean {
  return type === "integer" || type === "number" || type === "dice";
}

/**
 * A stat block gives a figure with its dice or its cause: `45 (6d10 + 12)`, `15 (chain shirt)`. Health is taken at its
 * figure, as tables play it, and anything else that can be dice is the dice.
 */
export function withoutBrackets(text: string, type: FieldType, isHealth: boolean, place: Place): string {
  const [, outside, inside] = /^([^()]*\d) ?\(([^()]+)\)$/.exec(text.slice(0, 200)) ?? [];
  const [figure, other] = /^\d[\d,]*$/.test(outside) ? [outside, inside] : [inside, outside];
  if (!takesNumbers(type) || !/^\d[\d,]*$/.test(figure)) return text;
  if (/^\d*d\d[\d +\-−d]*$/i.test(other)) return type.type === "dice" && !isHealth ? other : figure;
  if (figure !== outside) return text;
  if (!/^[+\-−–]? ?\d/.test(other)) return figure;
  throw new InputError(`${quote(text)} holds two numbers. Write only the one that this column takes.`, place);
}

/** A file with semicolons comes from where 1.180 is a thousand and more, and 5,0 is five. */
export function withDecimalPoint(text: string, { type }: FieldType): string {
  const isWhole = type === "integer" || type === "dice";
  if (!(isWhole || type === "number" || type === "share") || (isWhole && /^\d{1,3},\d{3}$/.test(text))) return text;
  const isGrouped = /^-?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/.test(text) && (isWhole || text.includes(","));
  return isGrouped || /^-?\d+,\d+ ?%?$/.test(text) ? text.replaceAll(".", "").replace(",", ".") : text;
}

/** `96/130`, in the column of something that has a most. A larger figure over a smaller one is a division. */
export function outOf(text: string): [current: string, most: string] | undefined {
  const [, current, most] = /^(\d{1,9}) ?(?:\/|of) ?(\d{1,9})$/i.exec(text) ?? [];
  return Number(current) <= Number(most) ? [current, most] : undefined;
}

/** A cell is plain text, unless its field has parts. */
export function readCell(text: string, declared: FieldType, place: Place): LocatedNode {
  const type = /[[;,|\n]/.test(text) ? typeOfValue(declared, []) : declared;
  const hasParts = type.type === "list" || type.type === "map" || type.type === "record";
  if (hasParts && /[[{:]/.test(text)) {
    const [open, close] = type.type === "list" ? "[]" : "{}";
    const isBare = !text.startsWith(open) && !text.includes("\n");
    return parseYaml(isBare ? `${open}${text.replace(/[;|]/g, ",")}${close}` : text, place.file, place);
  }
  if (type.type !== "list") return { value: text, place };
  const items = text.split(/[;,|\n]/).filter((item) => item.trim() !== "");
  return { value: items.length === 1 ? items[0] : items.map((value) => ({ value, place })), place };
}
