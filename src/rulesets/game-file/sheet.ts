// A character's sheet: what a scenario may write on it, what is worked out as a trial starts, and what can be wrong with it.

import QuickLRU from "quick-lru";
import { type InputError, isInputError } from "../../common/input-error.ts";
import { quote } from "../../common/text.ts";
import type { Roll } from "../../dice/dice.ts";
import type { Field } from "../../engine/api/field.ts";
import type { Attribute, Ruleset } from "../../engine/api/ruleset.ts";
import type { ResolvedScenario } from "../../engine/api/scene.ts";
import type { Problem } from "../../engine/api/setup.ts";
import { IDENTITY_KEYS } from "../../engine/compile/cast.ts";
import * as ir from "./code/ir.ts";
import { Interpreter } from "./code/pausable.ts";
import type { AttributeDefinition, EffectDefinition, Row } from "./definition.ts";
import { refuse } from "./definition.ts";
import { Machine } from "./play/machine.ts";
import { healthIn, keepsHealth, statusOf } from "./play/status.ts";
import { changesIn } from "./rules/names.ts";
import { constantIn, fieldOf, formulaIn, isKept } from "./rules/quantities.ts";
import type { Rulebook } from "./rules/rulebook.ts";
import { mentionsOf } from "./rules/scope.ts";
import { Tactics } from "./rules/tactics.ts";
import type { FileGame, GameScene, Person, Sheet } from "./state.ts";
import {
  changeKey,
  conditionKey,
  DAMAGE_DEALT,
  DOWN,
  detailKey,
  HEALTH,
  numbersOf,
  STAGES_DOWN,
  STATUS,
  startKey,
} from "./state.ts";
import { tacticFields } from "./tactic-fields.ts";

const TAKEN = [...IDENTITY_KEYS, "preset", "count", "actions"];
const MOST_TACTICS_KEPT = 500;

/** Gives the attributes that have a formula for their default their values, and works out who starts down. */
function preparer(book: Rulebook): { keys: ReadonlySet<string>; prepare(character: Person, rules: Sheet): void } {
  const kept = book.game.attributes.filter(({ value }) => isKept(value));
  const machine = new Machine(book, {
    rows: 2,
    sides: 0,
    tactics: [],
    zeros: [],
    rolled: kept.map(({ name }) => name),
    requested: [],
  });
  const frame = machine.frame(ir.ONE);
  const defaults = kept.flatMap(({ name, value }) => {
    const formula = formulaIn(value);
    if (!formula) return [];
    const read = book.scope.read(formula, { has: [], words: null });
    const late = kept
      .slice(kept.findIndex((row) => row.name === name))
      .find((row) => formulaIn(row.value) && read.mentions.has(row.name));
    if (late) refuse(formula, `needs ${late.name}, which is worked out later. Put ${name} after it.`);
    const isLeftOut = machine.fixed(`it lacks ${name}`, (_, { sheet }) => Number(sheet[name] === undefined), ir.ONE);
    const stored = [
      ir.store(machine.attribute(name), 1, read.value(frame)),
      ir.store(machine.start(name), 1, ir.load(machine.attribute(name), 1)),
    ];
    return { read, code: ir.when(isLeftOut, stored) };
  });
  const body = ir.statementsOf([
    defaults.map(({ code }) => code),
    ir.store(machine.status, 1, statusOf(frame)),
    keepsHealth(book) && ir.store(machine.column(HEALTH, "character"), 1, healthIn(frame, ir.ONE)),
  ]);
  const [procedure, { used, written }] = [{ parameters: [], body }, ir.columnsIn(body)];
  const run = new Interpreter(new Int32Array(machine.size), new Float64Array(machine.size));
  return {
    keys: mentionsOf({ mentions: book.vital }, ...defaults.map(({ read }) => read)),
    prepare(character, rules) {
      const scene = { rules } as GameScene;
      for (const { key, home, address, isSingle, isDecimal, valueIn } of used)
        (isDecimal ? run.decimals : run.wholes)[address + (isSingle ? 0 : 1)] =
          home === "fixed" ? (valueIn?.(scene, character) ?? 0) : numbersOf(character)[key];
      run.play(procedure, scene, []);
      for (const { key, address } of written) numbersOf(character)[key] = run.wholes[address + 1];
    },
  };
}

/** A fault that hangs on an attribute which has no value yet goes away by itself, and a real one comes again. */
function tolerating(work: () => void): InputError | undefined {
  try {
    work();
  } catch (error) {
    if (!isInputError(error)) throw error;
    return error;
  }
}

function declared(row: Row<AttributeDefinition>, book: Rulebook): Field {
  const { min, max, aliases = [] } = row.value;
  if ([...TAKEN, ...(book.hasAbilities ? ["abilities", "unmodelled"] : [])].includes(row.name))
    refuse(row, `cannot be called ${quote(row.name)}, which every character has already. Choose another name.`);
  const field = fieldOf(row, book.vocabulary, { min: constantIn(min), max: constantIn(max) });
  return aliases.length > 0 ? { ...field, aliases: aliases.map(({ text }) => text) } : field;
}

type SheetParts = Required<Pick<Ruleset<FileGame>, "attributes" | "traits" | "state" | "world" | "check">> & {
  kit(sheet: Sheet): Tactics;
};

/** Call it when all the rules are read, as it follows from what they use. */
export function sheetOf(book: Rulebook): SheetParts {
  const { game, changed, scope } = book;
  const { keys, prepare } = preparer(book);
  const [attributes, traits] = [{} as Record<string, Attribute<FileGame>>, {} as Record<string, Field>];
  const stateKeys = [STATUS, STAGES_DOWN, DAMAGE_DEALT, ...(keepsHealth(book) ? [HEALTH] : [])];
  const last = game.attributes.findLast(({ value }) => isKept(value));
  if (!last) refuse(book.top, "A game needs at least one attribute that is a whole number.");
  for (const row of game.attributes) {
    const { name, value } = row;
    const field = declared(row, book);
    if (changed.has(name)) stateKeys.push(isKept(value) ? startKey(name) : changeKey(name));
    if (!isKept(value)) {
      traits[name] = field;
      continue;
    }
    const isNeeded = keys.has(name) || keys.has(startKey(name));
    const roll: Attribute<FileGame>["roll"] = (character, dice, { rules }) => {
      const written = character.sheet[name] as Roll | undefined;
      if (written) {
        const total = dice.total(written);
        numbersOf(character)[name] = total;
        // A rolled start multiplies the solver's states, so it is kept only if something asks for it.
        if (changed.has(name) && (written.min === written.max || scope.log.mentioned.has(startKey(name))))
          numbersOf(character)[startKey(name)] = total;
      }
      if (isNeeded || !written || row === last) tolerating(() => prepare(character, rules));
    };
    attributes[name] = {
      ...field,
      type: "dice",
      always: changed.has(name) || isNeeded || !!formulaIn(value),
      roll,
    } as Attribute<FileGame>;
  }
  for (const { name, value } of game.conditions)
    if (!value.while)
      stateKeys.push(
        conditionKey(name),
        ...["source", ...value.remembers.map(({ text }) => text)].map((detail) => detailKey(name, detail)),
      );
  const counters = (of: string): string[] =>
    game.counters.filter(({ value }) => value.of === of).map(({ name }) => changeKey(name));
  const zeroed = (all: readonly string[]): Record<string, number> => Object.fromEntries(all.map((key) => [key, 0]));
  const state = zeroed([...stateKeys, ...counters("side")]);

  const [bySheet, byKey] = [
    new WeakMap<Sheet, Tactics>(),
    new QuickLRU<string, Tactics>({ maxSize: MOST_TACTICS_KEPT }),
  ];
  const kit = (sheet: Sheet): Tactics => {
    const tactics = bySheet.get(sheet) ?? byKey.get(Tactics.keyOf(sheet)) ?? new Tactics(sheet, book);
    byKey.set(tactics.key, tactics);
    bySheet.set(sheet, tactics);
    return tactics;
  };

  /** Someone who starts down is more often a slip than meant. Where that hangs on a roll, it is left open. */
  const startProblems = (
    { id, name, sheet }: ResolvedScenario<FileGame>["characters"][number],
    { rules, stages }: ResolvedScenario<FileGame>,
  ): Problem[] => {
    const character: Record<string, unknown> = { ...state, sheet };
    for (const key of Object.keys(attributes)) {
      const { min = 0, max = 0 } = (sheet[key] ?? {}) as Partial<Roll>;
      if (min !== max && (keys.has(key) || keys.has(startKey(key)))) return [];
      character[key] = character[startKey(key)] = min;
    }
    const path = ["characters", id];
    const fault = tolerating(() => prepare(character as Person, rules));
    if (fault) return [{ path, message: fault.problem }];
    if (!(numbersOf(character)[STATUS] & DOWN)) return [];
    const played = stages.flatMap(({ kind }): EffectDefinition[] =>
      (kind === "fight" ? game.actions : game.stages.filter((row) => row.name === kind)).map(({ value }) => value),
    );
    const capped = changesIn(played, "gain").find(
      (row) =>
        book.vital.has(row.name) &&
        game.attributes.find((each) => each.name === row.name)?.value.max?.text === `start.${row.name}`,
    );
    if (capped)
      return [
        {
          path,
          message: `${name} starts down, and could never be healed, as the game lets ${capped.name} rise only to start.${capped.name}. Give the game an attribute for the most, and use that as the max`,
        },
      ];
    return [{ path, message: `${name} starts down, which does not count as going down`, warning: true }];
  };

  return {
    attributes,
    traits: { ...traits, ...(game.actions.length > 0 && tacticFields(book, kit)) },
    state,
    world: zeroed(counters("table")),
    kit,
    check: (table) =>
      table.characters.flatMap((character) => {
        const { id, name, count, sheet } = character;
        const fault = tolerating(() => kit(sheet));
        if (fault) return [{ path: ["characters", id], message: `${name}'s ${fault.problem}`.replace(/\.$/, "") }];
        const left = (sheet.unmodelled ?? []) as readonly string[];
        const unmodelled =
          left.length > 0
            ? [{ path: ["characters", id], message: `not modelled for ${name}: ${left.join(", ")}`, warning: true }]
            : [];
        return count > 0 ? [...startProblems(character, table), ...unmodelled] : [];
      }),
  };
}
