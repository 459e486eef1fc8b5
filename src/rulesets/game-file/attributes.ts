import { quote } from "../../common/text.ts";
import type { Roll } from "../../dice/dice.ts";
import type { Field } from "../../engine/api/field.ts";
import type { Attribute, Ruleset } from "../../engine/api/ruleset.ts";
import type { ResolvedScenario } from "../../engine/api/scene.ts";
import { IDENTITY_KEYS } from "../../engine/compile/cast.ts";
import { fieldOf, isKept } from "./compile/quantities.ts";
import { refuse } from "./compile/refuse.ts";
import type { Rulebook } from "./compile/rulebook.ts";
import { NO_TARGET } from "./compile/scope.ts";
import type { AttributeDefinition, LocatedText, Row } from "./definition.ts";
import { type FileGame, numbersOf, startKey } from "./game.ts";
import { linesOf } from "./play/tactics.ts";

const TAKEN = [...IDENTITY_KEYS, "preset", "count", "actions"];

/** A bound that is a plain number also holds for what a scenario writes. */
export function constantIn(bound: LocatedText | undefined): number | undefined {
  return bound && /^-?\d+$/.test(bound.text) ? Number(bound.text) : undefined;
}

function declared(row: Row<AttributeDefinition>, { scope }: Rulebook): Field {
  const { min, max } = row.value;
  if (TAKEN.includes(row.name))
    refuse(row, `cannot be called ${quote(row.name)}, which every character has already. Choose another name.`);
  for (const bound of [min, max]) if (bound) scope.read(bound, { noTarget: NO_TARGET });
  return fieldOf(row, { min: constantIn(min), max: constantIn(max) });
}

const readsStart = new WeakMap<object, boolean>();

function tacticsReadStart(table: ResolvedScenario<FileGame>): boolean {
  const reads =
    readsStart.get(table) ??
    table.characters.some(({ sheet }) => linesOf(sheet).some(({ when }) => when?.includes("start.")));
  readsStart.set(table, reads);
  return reads;
}

/** A character's sheet. Call it when all the rules are compiled, as it follows from what they use. */
export function sheetOf(book: Rulebook): Required<Pick<Ruleset<FileGame>, "attributes" | "traits" | "state">> {
  const attributes: Record<string, Attribute<FileGame>> = {};
  const traits: Record<string, Field> = {};
  const state: Record<string, number> = {};
  for (const row of book.game.attributes) {
    const { name } = row;
    const field = declared(row, book);
    if (!isKept(row.value)) {
      traits[name] = field;
      continue;
    }
    const start = startKey(name);
    const [canChange, isVital] = [book.changed.has(name), book.vital.has(name)];
    const roll: Attribute<FileGame>["roll"] = (character, dice, table) => {
      const total = dice.total(character.sheet[name] as Roll);
      numbersOf(character)[name] = total;
      // A rolled start multiplies the solver's states, so it is kept only if something asks for it.
      if (canChange && (book.used.has(start) || tacticsReadStart(table))) numbersOf(character)[start] = total;
      if (isVital) book.noteIfStartsDown(character);
    };
    if (canChange) state[start] = 0;
    const always = canChange || isVital;
    attributes[name] = { ...field, type: "dice", always, ...(always && { roll }) } as Attribute<FileGame>;
  }
  return { attributes, traits, state };
}
