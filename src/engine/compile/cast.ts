import type { Dice, Roll } from "../../dice/dice.ts";
import { RolledDice } from "../../dice/rolled-dice.ts";
import type { AnyRuleset, Attribute } from "../api/ruleset.ts";
import type { Character, ResolvedScenario } from "../api/scene.ts";
import type { Named } from "../api/setup.ts";
import { attributeKey, characterKeys } from "./dice-keys.ts";
import { type Shape, shapeOf } from "./shape.ts";
import { type Layout, layoutOf, StateRecord, stageStateOf } from "./state-record.ts";

/** The keys that the engine puts on a character, which a ruleset's state may not use. */
export const IDENTITY_KEYS = ["name", "id", "side", "index", "sideIndex", "sheet", "kit"];

/** An attribute that has to be rolled anew in each trial. */
export interface AttributeRoll {
  readonly character: Character;
  readonly key: string;
  readonly diceKey: number;
  readonly always: boolean;
  roll(dice: Dice): void;
}

export interface Cast {
  readonly everyone: readonly Character[];
  readonly records: readonly StateRecord[];
  /** For each, the key to its dice. */
  readonly diceKeys: readonly number[];
  readonly rolls: readonly AttributeRoll[];
}

const forms = new WeakMap<AnyRuleset, { layout: Layout; shape: Shape; attributes: [string, Attribute][] }>();

function formOf(ruleset: AnyRuleset): NonNullable<ReturnType<typeof forms.get>> {
  let form = forms.get(ruleset);
  if (!form) {
    const attributes = Object.entries(ruleset.attributes);
    const layout = layoutOf({
      ...Object.fromEntries(attributes.map(([key]) => [key, 0])),
      ...ruleset.state,
      ...stageStateOf(ruleset).ofCharacters,
    });
    form = { layout, attributes, shape: shapeOf([...IDENTITY_KEYS, ...layout.keys]) };
    forms.set(ruleset, form);
  }
  return form;
}

function rollerOf(
  character: Character,
  key: string,
  attribute: Attribute,
  table: ResolvedScenario,
): (dice: Dice) => void {
  if (attribute.roll) return (dice) => attribute.roll?.(character, dice, table);
  const written = (character.sheet as Record<string, Roll | number | undefined>)[key] ?? 0;
  const { floor } = attribute;
  const state = character as unknown as Record<string, number>;
  return (dice) => {
    const total = typeof written === "number" ? written : dice.total(written);
    state[key] = floor === undefined ? total : Math.max(total, floor);
  };
}

/** Rolls an attribute once on throwaway dice, and says whether it used any. */
function tryOut(roll: (dice: Dice) => void): boolean {
  let rolled = 0;
  roll(new RolledDice({ roll: (sides) => (rolled++ % sides) + 1 }));
  return rolled > 0;
}

/** Every copy of every character. Fixed attributes are set once, here; the others are left as rolls to make. */
export function castOf(
  ruleset: AnyRuleset,
  table: ResolvedScenario,
  sides: readonly Named[],
  guarded?: (character: Character, rolls: readonly AttributeRoll[]) => Character,
): Cast {
  const { layout, shape, attributes } = formOf(ruleset);
  const everyone: Character[] = [];
  const records: StateRecord[] = [];
  const diceKeys: number[] = [];
  const rolls: AttributeRoll[] = [];
  const keys = characterKeys(table);
  table.characters.forEach(({ id, name, side, count, sheet }, place) => {
    const kit = ruleset.kit?.(sheet, table);
    const sideIndex = sides.findIndex((each) => each.id === side);
    for (let copy = 0; copy < count; copy++) {
      const called = count > 1 ? `${name} ${copy + 1}` : name;
      const values = [called, id, side, everyone.length, sideIndex, sheet, kit, ...layout.initial];
      const record = new StateRecord(called, layout, () => shape.make<Character>(values));
      const character = record.target as Character;
      const fixed: AttributeRoll["roll"][] = [];
      const firstRoll = rolls.length;
      attributes.forEach(([key, attribute]) => {
        const roll = rollerOf(character, key, attribute, table);
        if (tryOut(roll))
          rolls.push({ character, key, diceKey: attributeKey(key), always: attribute.always ?? false, roll });
        else fixed.push(roll);
      });
      record.reset();
      for (const roll of fixed) tryOut(roll);
      record.startHere();
      everyone.push(guarded?.(character, rolls.slice(firstRoll)) ?? character);
      records.push(record);
      diceKeys.push((keys[place] + copy) | 0);
    }
  });
  return { everyone, records, diceKeys, rolls };
}
