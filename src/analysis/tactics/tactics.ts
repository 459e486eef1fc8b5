import { own, type Plain, type PlainRecord, spelled } from "../../common/plain.ts";
import { capitalised } from "../../common/text.ts";
import { type Field, type FieldType, labelOf } from "../../engine/api/field.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import type { CharacterSetup, Named, Setup } from "../../engine/api/setup.ts";
import { resolvedScenarioOf } from "../../engine/compile/resolved-scenario.ts";
import { SIDES } from "../../scenario/merge/merge.ts";
import type { About } from "../results.ts";
import { type Cast, type Subject, sideInWords } from "../side-in-words.ts";
import { distinct, hintsOf, listsNear, rearranged, type Situation, stepsFrom, valuesToTry } from "./values.ts";

/** A side whose name would be misread as a word of the sentence is "side a" or "side us". */
export function sideAsSubject({ id, name }: Named, characters: Cast): Subject {
  const isWord = /^(.|us|we|me|you|them|they)$/iu.test(name);
  return isWord ? { text: `side ${name}`, isPlural: false } : sideInWords(characters, id, name);
}

/** "whom the party attacks first" */
function aboutInWords(key: string, field: Field, { text, isPlural }: Subject): string {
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
function valueInWords(key: string, field: Field, value: Plain | undefined, setup: Setup): string {
  const itemType = field.type === "list" ? field.of : ({ type: "character" } as const);
  const items = Array.isArray(value) ? value.map((item) => itemInWords(itemType, item, setup)) : undefined;
  const { words } = hintsOf(field);
  if (words && value !== undefined) return words(items ?? value);
  const text = items?.join(", then ") ?? (value === undefined ? "" : itemInWords(field, value, setup));
  const label = labelOf(key, field).replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase());
  return `${label}: ${text || "none"}`;
}

/** One thing that a character, or all of a side at once, could do otherwise. Values are as `--set` takes them. */
export interface Tactic {
  /** `characters.aiko.techniques`, or `sides.party.target`. */
  readonly path: string;
  /** The trait. */
  readonly key: string;
  readonly field: Field;
  readonly side: string;
  /** The ids of those who have it to decide. */
  readonly characters: readonly string[];
  /** The name of the character or the side. */
  readonly who: string;
  /** What it decides: "whom the party attacks first". */
  readonly about: string;
  /** Undefined where it has no value, or the members of a side differ. */
  readonly written: Plain | undefined;
  /** A few plain alternatives to what is written. */
  readonly plain: readonly Plain[];
  /** The values one step from this one. A list only ever holds items that were written in it. */
  neighboursOf(value: Plain | undefined): Plain[];
  /** "attack Ronin first" */
  words(value: Plain | undefined): string;
}

/** The tactic of one character, unless it has nothing to decide in this cell. */
function ownTactic(ruleset: AnyRuleset, setup: Setup, character: CharacterSetup, key: string, sheet: object): Tactic[] {
  const { id, name, side } = character;
  const field = (ruleset.traits as Record<string, Field>)[key];
  const { stage, tries, allows } = hintsOf(field);
  const stages = setup.stages.filter(({ kind, who }) => (stage ?? kind) === kind && who.includes(id));
  const met = new Set(stages.flatMap(({ who }) => who));
  const enemies = setup.characters.filter((other) => other.side !== side && other.count > 0 && met.has(other.id));
  const isAtOneEnemy = enemies.reduce((sum, { count }) => sum + count, 0) < 2;
  if (stages.length === 0 || (field.type === "choice" && field.orCharacters && isAtOneEnemy)) return [];

  const situation: Situation = { sheet, enemies: enemies.map((enemy) => enemy.id) };
  const written = own(character.sheet, key);
  const list = { items: (written ?? []) as Plain[], seen: own(sheet as Record<string, unknown[]>, key) ?? [] };
  const isListed = field.type === "list" && tries === undefined;
  const values = isListed ? [[], ...rearranged(list.items)] : valuesToTry(field, situation);
  const isAllowed = (value: Plain): boolean => allows?.(value, sheet) ?? true;
  const plain = distinct(values.filter(isAllowed), isListed ? list.items : written);
  if (plain.length === 0) return [];
  const near = (value: Plain | undefined): Plain[] =>
    isListed ? listsNear(field.of, (value ?? []) as Plain[], list, situation) : stepsFrom(field, value, situation);
  return [
    {
      path: `characters.${id}.${key}`,
      key,
      field,
      side,
      characters: [id],
      who: name,
      about: aboutInWords(key, field, { text: name, isPlural: false }),
      written,
      plain,
      neighboursOf: (value) => distinct(near(value).filter(isAllowed), value),
      words: (value) => valueInWords(key, field, value, setup),
    },
  ];
}

/** Each character's own tactics, in file order. With `side`, only those of its members. */
export function characterTactics(ruleset: AnyRuleset, setup: Setup, side?: string): Tactic[] {
  const keys = Object.entries(ruleset.traits ?? {}).flatMap(([key, { tactic }]) => (tactic ? key : []));
  if (keys.length === 0) return [];
  const { characters } = resolvedScenarioOf(ruleset, setup);
  return setup.characters.flatMap((character, at) => {
    if (character.count === 0 || character.side !== (side ?? character.side)) return [];
    return keys.flatMap((key) => ownTactic(ruleset, setup, character, key, characters[at].sheet));
  });
}

/** The same tactic of several members of a side, as one. */
function shared(members: readonly Tactic[], setup: Setup): Tactic {
  const [first] = members;
  const side = setup.sides.find(({ id }) => id === first.side) ?? { id: first.side, name: first.side };
  const isAlike = distinct(members.map(({ written }) => written ?? null)).length === 1;
  const written = isAlike ? first.written : undefined;
  const plain = members.flatMap((member) => member.plain);
  const near = (value: Plain | undefined): Plain[] => members.flatMap((member) => member.neighboursOf(value));
  return {
    ...first,
    path: `${SIDES}.${side.id}.${first.key}`,
    characters: members.flatMap(({ characters }) => characters),
    who: side.name,
    about: aboutInWords(first.key, first.field, sideAsSubject(side, setup.characters)),
    written,
    plain: distinct(plain, written),
    neighboursOf: (value) => distinct(near(value), value),
  };
}

/**
 * The tactics of every side, or of one. What several members can be told alike, such as a target, is one tactic for the
 * whole side. Lists stay each character's own.
 */
export function tacticsOf(ruleset: AnyRuleset, setup: Setup, side?: string): Tactic[] {
  const all = characterTactics(ruleset, setup, side);
  return all.flatMap((tactic) => {
    const members = all.filter((other) => other.side === tactic.side && other.key === tactic.key);
    if (members.length === 1 || tactic.field.type === "list") return tactic;
    return members[0] === tactic ? shared(members, setup) : [];
  });
}

type InForce = NonNullable<About["tacticsInForce"]>[number];

/** How everyone with a choice to make plays in a cell. Members of a side who play alike share a line. */
export function tacticsInForce(ruleset: AnyRuleset, setup: Setup): Pick<About, "tacticsInForce"> {
  const all = characterTactics(ruleset, setup);
  const lines = setup.sides.flatMap(({ id: side }): InForce[] => {
    if (setup.perfect?.includes(side)) return [{ side, words: "play perfectly" }];
    const alike = new Map<string, InForce>();
    for (const { key, characters, words, written } of all.filter((tactic) => tactic.side === side)) {
      const line = `${key} ${words(written)}`;
      const earlier = alike.get(line)?.characters ?? [];
      alike.set(line, { side, characters: [...earlier, ...characters], key, words: words(written) });
    }
    return [...alike.values()];
  });
  return lines.length > 0 ? { tacticsInForce: lines } : {};
}
