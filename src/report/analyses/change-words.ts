import type { ChangedValue } from "../../analysis/compare/what-changed.ts";
import type { Plain, PlainRecord } from "../../common/plain.ts";
import { labelOf } from "../../engine/api/field.ts";
import { listed, shortened, valueText } from "../words.ts";

const LONGEST_VALUE = 80;

/** A list of records, such as techniques or a table's rows, is told by the items that came, went or changed. */
function itemsText(before: readonly Plain[], after: readonly Plain[]): string {
  const namesOnlyIn = (one: readonly Plain[], other: readonly Plain[]): string[] =>
    one.flatMap((item, at) => {
      const lead = typeof item === "object" ? Object.values(item as PlainRecord)[0] : item;
      if (other.some((each) => valueText(each) === valueText(item))) return [];
      return typeof lead === "string" ? labelOf(lead) : `row ${at + 1}`;
    });
  const [gone, come] = [namesOnlyIn(before, after), namesOnlyIn(after, before)];
  const kinds = {
    added: come.filter((name) => !gone.includes(name)),
    removed: gone.filter((name) => !come.includes(name)),
    changed: come.filter((name) => gone.includes(name)),
  };
  const told = Object.entries(kinds).filter(([, names]) => names.length > 0);
  return told.map(([verb, names]) => `${verb} ${listed(names)}`).join("; ") || "in another order";
}

/** "Attack tie: defender → attacker", "Ronin: added" */
export function changeText({ label, from, to }: Pick<ChangedValue, "label" | "from" | "to">): string {
  const isPart = (value: Plain): boolean => value === label || (typeof value === "object" && !Array.isArray(value));
  if (isPart(from) && isPart(to)) return `${label}: ${from === null ? "added" : "removed"}`;
  if (Array.isArray(from) && Array.isArray(to) && [...from, ...to].some((item) => item?.constructor === Object))
    return `${label}: ${itemsText(from, to)}`;
  return `${label}: ${[from, to].map((value) => shortened(valueText(value), LONGEST_VALUE)).join(" → ")}`;
}
