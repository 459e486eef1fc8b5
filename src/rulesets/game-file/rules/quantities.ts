// Settings, attributes, arguments and options: what a scenario may write for each, and what number stands for its value.

import { suggest } from "../../../common/suggest.ts";
import { quote } from "../../../common/text.ts";
import type { Roll } from "../../../dice/dice.ts";
import type { Field } from "../../../engine/api/field.ts";
import { labelOf } from "../../../engine/api/field.ts";
import { readDice } from "../../../formula/formula.ts";
import { parseRoll } from "../../../formula/parse-roll.ts";
import type { Term } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import type { GameDefinition, Located, LocatedText, Quantity, Row, Rows, SettingDefinition } from "../definition.ts";
import { refuse } from "../definition.ts";
import { GAME_LIMITS } from "../limits.ts";
import type { GameScene, Person } from "../state.ts";
import type { Meaning } from "./scope.ts";
import { diceIn, mentionsOf } from "./scope.ts";

/** A word is a bit of its list, and a list of words is the sum of theirs. */
export class Vocabulary {
  private readonly lists: ReadonlyMap<string, readonly string[]>;

  constructor({ words, conditions }: GameDefinition) {
    for (const row of words) {
      if (row.value.length > GAME_LIMITS.words) refuse(row, `may hold at most ${GAME_LIMITS.words} words.`);
      if (row.name === "conditions" || row.name === "actions")
        refuse(row, "is a list that every game has. Choose another name.");
    }
    const own = words.map(({ name, value }) => [name, value.map(({ text }) => text)] as const);
    this.lists = new Map([...own, ["conditions", conditions.map(({ name }) => name).slice(0, GAME_LIMITS.words)]]);
  }

  wordsOf(list: string, at: Located): readonly string[] {
    return (
      this.lists.get(list) ??
      refuse(at, `names ${quote(list)}, which is no list under words. ${suggest(list, [...this.lists.keys()])}`)
    );
  }

  bitsOf(list: string, words: unknown): number {
    const all = this.lists.get(list) ?? [];
    return [...new Set([words ?? []].flat())].reduce<number>(
      (sum, word) => sum + (all.includes(word as string) ? 2 ** all.indexOf(word as string) : 0),
      0,
    );
  }

  wordsIn(list: string, bits: number): string {
    return (this.lists.get(list) ?? []).filter((_, at) => bits & (2 ** at)).join(", ") || "none";
  }
}

export const listIn = ({ oneOf, listOf }: Quantity): string | undefined => oneOf ?? listOf;
export const isFlag = (quantity: Quantity): boolean => typeof quantity.default === "boolean";

function isDecimal(quantity: Quantity): boolean {
  return quantity.decimal === true || (typeof quantity.default === "number" && !Number.isInteger(quantity.default));
}

/** Whether an attribute is a whole number that each trial keeps. */
export function isKept(attribute: Quantity): boolean {
  return attribute.dice === undefined && !isFlag(attribute) && !isDecimal(attribute) && !listIn(attribute);
}

/** The formula that gives an attribute its value where a sheet does not. */
export function formulaIn(attribute: Quantity): LocatedText | undefined {
  return typeof attribute.default === "object" && !listIn(attribute) ? attribute.default : undefined;
}

/** A name of two letters, such as `hp`, is taken for initials. */
export function labelGiven({ name, value }: Row<Quantity>): string | undefined {
  return value.label ?? (name.length <= 2 ? name.toUpperCase() : undefined);
}

/** A bound that is a plain number also holds for what a scenario writes. */
export function constantIn(bound: LocatedText | undefined): number | undefined {
  return bound && /^-?\d+$/.test(bound.text) ? Number(bound.text) : undefined;
}

export const WORDS_ADVICE = "For a word, list it under `words`, and give this `oneOf` or `listOf` that list.";

/** What a scenario may write for it. */
export function fieldOf(
  row: Row<Quantity>,
  vocabulary: Vocabulary,
  { min, max }: { min?: number; max?: number } = {},
): Field {
  const { name, value } = row;
  if (value.dice !== undefined && value.default !== undefined) refuse(row, "gives both dice and default. Keep one.");
  const usual = value.dice ?? value.default;
  const label = labelOf(name, { label: labelGiven(row) });
  const named = { label, meaning: value.meaning ?? `${label}.` };
  const list = listIn(value);
  if (list !== undefined) {
    const choices = vocabulary.wordsOf(list, row);
    const words = (typeof usual === "object" ? usual.text : String(usual ?? "none"))
      .split(" + ")
      .filter((word) => word !== "none");
    const stray = words.find((word) => !choices.includes(word));
    if (stray)
      refuse(row, `has ${quote(stray)} for its default, which is no word of ${list}. ${suggest(stray, choices)}`);
    if (value.listOf) return { type: "list", of: { type: "choice", choices }, default: words, ...named };
    return { type: "choice", choices, ...named, ...(words.length > 0 && { default: words[0] }) };
  }
  if (typeof usual === "object") return { type: "dice", min, max, ...named };
  if (typeof usual === "number" && (usual < (min ?? usual) || usual > (max ?? usual)))
    refuse(row, `has a default of ${usual}, which is outside its own min and max.`);
  const common = { ...named, ...(usual === undefined ? { required: true } : { default: usual }) };
  if (typeof usual === "boolean") return { type: "flag", ...common };
  const isDice = value.dice !== undefined || typeof usual === "string";
  return { type: isDice ? "dice" : isDecimal(value) ? "number" : "integer", min, max, ...common };
}

export function settingFields(rows: Rows<SettingDefinition>, vocabulary: Vocabulary): Record<string, Field> {
  return Object.fromEntries(
    rows.map((row) => {
      if (formulaIn(row.value))
        refuse(
          row,
          `cannot be ${quote(formulaIn(row.value)?.text ?? "")}. It takes a number, true, false or dice. ${WORDS_ADVICE}`,
        );
      return [row.name, { ...fieldOf(row, vocabulary, row.value), ...(row.value.assumed && { basis: "assumed" }) }];
    }),
  );
}

/** What a formula knows of it without its value. */
export function kindOfQuantity(
  quantity: Quantity,
  isDice: boolean,
): Pick<Meaning, "type" | "isDice" | "isWhole" | "words"> {
  return {
    type: isFlag(quantity) ? "truth" : undefined,
    isDice,
    isWhole: !isDecimal(quantity),
    words: listIn(quantity),
  };
}

/** A value that no trial changes, which `valueIn` finds as rules see it. It has one row, unless it is a character's. */
export function fixedMeaning(
  { value: quantity }: Row<Quantity>,
  key: string,
  vocabulary: Vocabulary,
  valueIn: (scene: GameScene, person: Person) => unknown,
  isSingle = true,
): Meaning {
  const list = listIn(quantity);
  const isDice = !list && (quantity.dice !== undefined || typeof quantity.default === "string");
  return {
    ...kindOfQuantity(quantity, isDice),
    mentions: mentionsOf(key),
    value({ machine, actor, diceOnly }): Term {
      const numberIn = (scene: GameScene, person: Person): number => {
        const value = valueIn(scene, person);
        if (!isDice) return list ? vocabulary.bitsOf(list, value) : Number(value ?? 0);
        const roll = value as Roll;
        return machine.placeOfRoll(
          diceOnly ? parseRoll(diceIn(readDice(roll.text).tree)?.text ?? 0, roll.label) : roll,
        );
      };
      const options = { isSingle, isDecimal: isDecimal(quantity), valueIn: numberIn };
      const held = ir.load(
        machine.column(isDice && diceOnly ? `dice of ${key}` : key, "fixed", options),
        isSingle ? ir.ZERO : actor,
      );
      return isDice ? ir.roll(machine.rollAt, [held]) : held;
    },
  };
}
