import type { Plain } from "../../common/plain.ts";
import type { Roll } from "../../dice/dice.ts";

/**
 * Marks a trait as a tactic: what a player wants, and could as well have wanted otherwise. Verdicts then say what they
 * owe to it, and `lethality tactics` searches it. `true` is enough for a choice, a flag, an integer with `min` and `max`,
 * or a list, whose items may be reordered and left out. Within a list of records, mark the fields that may change too.
 */
export type TacticMark = true | TacticHints;

export interface TacticHints {
  /** What it decides, to follow "by": "whom {who} attack{s} first". `{s}` is dropped where `{who}` is plural. */
  readonly about?: string;
  /** The kind of stage that uses it. Left out, any may. */
  readonly stage?: string;
  /**
   * The values worth trying, as a scenario would write them; none if this character has nothing to decide. `sheet` is
   * the character's, and `item` the record in a list that the field is part of, both as rules see them.
   */
  // biome-ignore lint/suspicious/noExplicitAny: a field does not know its game
  tries?(sheet: any, item: any): readonly Plain[];
  /** Whether a player with this sheet might mean this value, in its stored form. Left out, any is tried. */
  // biome-ignore lint/suspicious/noExplicitAny: a field does not know its game
  allows?(value: Plain, sheet: any): boolean;
  /** A value as an order to a player: "attack the weakest". A list comes with each of its items already in words. */
  // biome-ignore lint/suspicious/noExplicitAny: the value is of the field's own type
  words?(value: any): string;
}

/**
 * What kind of value a user may write. Each has three forms: as typed (any case, `25%`, `1,248`), as stored in a
 * `Setup` (plain data in one spelling), and as rules see it (`ValueOf`).
 */
export type FieldType =
  | { readonly type: "integer" | "number"; readonly min?: number; readonly max?: number }
  /** From 0 to 1; typed as `0.25`, `1/4` or `25%`, and stored as a number. */
  | { readonly type: "share" }
  /** Stored as a number or as notation. `min` and `max` bound every total that it can roll. */
  | { readonly type: "dice"; readonly min?: number; readonly max?: number }
  /** Stored as `95F`, `35C` or `308K`; rules see Kelvin. */
  | { readonly type: "temperature" }
  | { readonly type: "flag" }
  | { readonly type: "text" }
  /** Text that must be a formula which is true or false, about these names. */
  | {
      readonly type: "formula";
      readonly names: readonly { readonly id: string; readonly type?: "truth" | "number" }[];
      readonly numbers?: "whole";
    }
  /** With `orCharacters` it picks a target, and takes a list of characters in place of a word too. */
  | { readonly type: "choice"; readonly choices: readonly string[]; readonly orCharacters?: boolean }
  /** The id of one of the scenario's sides or characters. */
  | { readonly type: "side" | "character" }
  /** Stored as the id of an entry in a catalog; rules see the entry itself. */
  | { readonly type: "entry"; readonly catalog: string }
  /**
   * A lone value is a list of one. With `durations`, which is for a list of choices, a word may come with how long it
   * lasts, and is then stored as a map of one: `[prone, { stunned: 2 }]`. Rules see those apart, as `timed`.
   */
  | { readonly type: "list"; readonly of: FieldType; readonly durations?: Field }
  | { readonly type: "map"; readonly keys: FieldType; readonly of: FieldType }
  /** A lone value stands for the `shorthand` field. */
  | { readonly type: "record"; readonly fields: Fields; readonly shorthand?: string };

/** One thing that a user may write, declared once: checking, the schema, the docs and the form all follow from it. */
export type Field = FieldType & {
  /** A sentence for the docs, the report and the form. */
  readonly meaning: string;
  /** A few words for an axis, a form or a replay. Left out, it is made from the key. */
  readonly label?: string;
  readonly unit?: string;
  /** In its stored form. */
  readonly default?: Plain;
  /** The setting under `rules` whose value is the default. */
  readonly defaultFrom?: string;
  /** On a sheet: the key that this is the most of, as `maxHea` is of `hea`. It fills that key if none is written. */
  readonly maximumOf?: string;
  readonly required?: boolean;
  /** It is a safeguard, such as the most rounds, so nobody is told when it makes no difference. */
  readonly isLimit?: boolean;
  /** For the environment: it is of one place, as a river is, so the workbench sets it on stages of these kinds. */
  readonly localTo?: readonly string[];
  /** Other keys that mean this one. */
  readonly aliases?: readonly string[];
  /** For a trait: it is a tactic. */
  readonly tactic?: TacticMark;
};

export type Fields = { readonly [key: string]: Field };

/** A field under `rules`. */
export type Setting = Field & {
  /** `book`: the game states it. `reading`: its text allows several. `assumed`: it is silent. `house`: off by default. */
  readonly basis?: "book" | "reading" | "assumed" | "house";
  /** Where the game's text has it, such as "p. 66". */
  readonly page?: string;
  /** A run relies on it when one of its stages lists this topic. Without a topic, every run does. */
  readonly topic?: string;
};

export type Settings = { readonly [key: string]: Setting };

/** An entry of a catalog, as rules see it. */
export type Entry<Values = object> = Values & { readonly id: string };

/** The words of a list that were given a duration, if any were. The list's own items are the others. */
interface Timed<Word> {
  readonly timed?: ReadonlyMap<Word, number>;
}

/** A field's value as rules see it. */
export type ValueOf<F> = F extends { type: "integer" | "number" | "share" | "temperature" }
  ? number
  : F extends { type: "dice" }
    ? Roll
    : F extends { type: "flag" }
      ? boolean
      : F extends { type: "choice"; choices: readonly (infer Choice)[] }
        ? Choice | (F extends { orCharacters: true } ? readonly string[] : never)
        : F extends { type: "entry" }
          ? Entry
          : F extends { type: "list"; of: infer Item }
            ? readonly ValueOf<Item>[] & (F extends { durations: object } ? Timed<ValueOf<Item>> : unknown)
            : F extends { type: "map"; of: infer Item }
              ? ReadonlyMap<string, ValueOf<Item>>
              : F extends { type: "record"; fields: infer Inner }
                ? ValuesOf<Inner>
                : string;

export type ValuesOf<Declared> = {
  readonly [Key in keyof Declared]: Declared[Key] extends
    | { default: unknown }
    | { defaultFrom: string }
    | { required: true }
    ? ValueOf<Declared[Key]>
    : ValueOf<Declared[Key]> | undefined;
};

const CHARACTERS: FieldType = { type: "list", of: { type: "character" } };

/** The type to read a stored value by: that of its field, unless a choice holds a list of characters. */
export function typeOfValue(type: FieldType, value: unknown): FieldType {
  return type.type === "choice" && type.orCharacters && Array.isArray(value) ? CHARACTERS : type;
}

/** The key among `fields` that is the most of `key`. */
export function maximumKeyOf(key: string, fields: Fields): string | undefined {
  return Object.keys(fields).find((other) => fields[other].maximumOf === key);
}

/** A field's label: its own, or its key in words (`maxRounds` is "Max rounds"). */
export function labelOf(key: string, field?: { readonly label?: string }): string {
  const words = key.replace(/([a-z])([A-Z])/g, (_, before, after) => `${before} ${after.toLowerCase()}`);
  return field?.label ?? words.charAt(0).toUpperCase() + words.slice(1).replaceAll("-", " ");
}

// The stored form of a list with `durations`: words, and maps of one word to how long it lasts.

/** Each word, with its duration if it has one. */
export function durationsIn(list: Plain | undefined): Map<string, number | undefined> {
  const items = Array.isArray(list) ? list : [];
  return new Map(items.map((item) => (typeof item === "string" ? [item, undefined] : Object.entries<number>(item)[0])));
}

function listOfDurations(durations: Iterable<readonly [string, Plain | undefined]>): Plain[] {
  return [...durations].map(([word, duration]) => (duration === undefined ? word : { [word]: duration }));
}

/** The list with one word's duration set, or with null without that word. */
export function withDuration(list: Plain | undefined, word: string, duration: Plain | undefined): Plain[] {
  const durations = new Map<string, Plain | undefined>(durationsIn(list)).set(word, duration);
  if (duration === null) durations.delete(word);
  return listOfDurations(durations);
}

/** Reads a stored temperature (`95F`, `35C`, `308K`). Rounded, so that 95F and 35C are the same number. */
export function toKelvin(stored: string): number {
  const degrees = Number(stored.slice(0, -1));
  const celsius = stored.endsWith("F") ? ((degrees - 32) * 5) / 9 : degrees;
  return Math.round((stored.endsWith("K") ? degrees : celsius + 273.15) * 1e9) / 1e9;
}
