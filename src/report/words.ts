// Fits text, values and lists to the room that they have.
import type { About } from "../analysis/results.ts";
import type { Plain, PlainRecord } from "../common/plain.ts";
import type { Axis } from "../scenario/scenario.ts";

// Control codes, marks that reverse the text after them, and what XML forbids.
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]+/gu;

/** One line that is safe to print: a name can move no cursor and break no file. */
export function oneLine(text: string): string {
  return text.replace(UNPRINTABLE, " ");
}

/** Keeps both ends, since long names often differ only in their last word. */
export function shortened(text: string, most: number): string {
  const letters = [...text];
  if (letters.length <= most) return text;
  const tail = Math.floor(most * 0.4);
  return `${letters.slice(0, most - tail - 1).join("")}…${letters.slice(-tail).join("")}`;
}

/** "a, b and c" */
export function listed(items: readonly string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

/** A scenario's value as one would say it: `[deep, fast]` is "deep + fast". */
export function valueText(value: Plain | undefined): string {
  if (value === null || value === undefined) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.length === 0 ? "none" : value.map(valueText).join(" + ");
  if (typeof value !== "object") return String(value);
  const entries = Object.entries(value).map(([key, inner]) => `${key} ${valueText(inner)}`);
  return entries.length === 0 ? "none" : `(${entries.join(", ")})`;
}

/** "Storm: heavy, Number of thugs: 3" */
export function paramsText(axes: readonly Axis[], params: PlainRecord): string {
  return axes.map((axis) => `${axis.label}: ${valueText(params[axis.path])}`).join(", ");
}

/** Says whose rules were played, lest a plugin's figures be taken for the book's. */
export function pluginCautions({ ruleset: { plugin, title } }: About): string[] {
  return plugin ? [`Rules: ${title}${title.includes("plugin") ? "" : ", from a plugin"}.`] : [];
}

interface Measured {
  readonly label: string;
  readonly unit?: string;
}

/** " hours", to follow a number; nothing if the label names the unit already. */
export function unitAfter({ label, unit }: Measured): string {
  const words = label.toLowerCase().split(/[\s()]+/);
  return unit === undefined || words.includes(unit.toLowerCase()) ? "" : ` ${unit}`;
}

/** "Time to collapse (hours)" */
export function withUnit(measured: Measured): string {
  return unitAfter(measured) ? `${measured.label} (${measured.unit})` : measured.label;
}

/** Breaks at spaces, and inside a word only if that is too long for a line by itself. */
export function wrapped(text: string, width: number, measure: (text: string) => number): string[] {
  const lines = [""];
  const append = (piece: string, gap: string): void => {
    const last = lines[lines.length - 1];
    if (last === "") lines[lines.length - 1] = piece;
    else if (measure(last + gap + piece) <= width) lines[lines.length - 1] = last + gap + piece;
    else lines.push(piece);
  };
  for (const word of text.split(" ")) {
    const pieces = measure(word) > width ? [...word] : [word];
    for (const [i, piece] of pieces.entries()) append(piece, i === 0 ? " " : "");
  }
  return lines;
}

/** At most `most` of the items, evenly spaced from the first to the last. `keep` is a position that must be among them. */
export function spread<T>(items: readonly T[], most: number, keep?: number): T[] {
  if (items.length <= most) return [...items];
  const step = (items.length - 1) / (most - 1);
  const positions = Array.from({ length: most }, (_, i) => Math.round(i * step));
  if (keep !== undefined && !positions.includes(keep)) {
    positions[Math.min(most - 2, Math.max(1, Math.round(keep / step)))] = keep;
  }
  return positions.map((position) => items[position]);
}

export function positionsOf(items: readonly unknown[]): number[] {
  return items.map((_, position) => position);
}

/** A word that a shell passes on as it is. */
export function shellWord(word: string): string {
  return /^[\w./=:,+@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
