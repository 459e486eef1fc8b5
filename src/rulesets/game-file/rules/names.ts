// The names that all of a game's formulas see.

import { suggest } from "../../../common/suggest.ts";
import { quote } from "../../../common/text.ts";
import type { Expression } from "../../../formula/expression.ts";
import type { Term } from "../code/ir.ts";
import * as ir from "../code/ir.ts";
import type {
  ActionDefinition,
  AttributeDefinition,
  EffectDefinition,
  GameDefinition,
  Located,
  LocatedText,
  Quantity,
  Row,
  Rows,
} from "../definition.ts";
import { refuse } from "../definition.ts";
import { ACTION_FIELDS } from "../format.ts";
import type { Pool } from "../play/machine.ts";
import { placeOf } from "../play/order.ts";
import { changeKey, conditionKey, DEAD, DOWN, detailKey, startKey } from "../state.ts";
import { bearing } from "./arguments.ts";
import { fieldOf, fixedMeaning, formulaIn, isKept, kindOfQuantity, listIn, WORDS_ADVICE } from "./quantities.ts";
import type { Rulebook } from "./rulebook.ts";
import type { Frame, Meaning, Surrounding, Use } from "./scope.ts";
import {
  about,
  bound,
  checkName,
  diceIn,
  mentionsOf,
  NO_OPERANDS,
  needs,
  Scope,
  withNames,
  wordsOrValues,
} from "./scope.ts";

export const ALONE: Use = { want: "truth", has: [] };
const ANYWHERE: Use = { dice: true, has: ["target", "cause", "source", "scene"] };
const MOST_DICE_ASKED = 10;

/** The effects of a game, wherever they stand. */
export function effectsIn({ actions, conditions, stages }: GameDefinition): EffectDefinition[] {
  const ofConditions = conditions.flatMap(({ value }) => [
    value.effect,
    value.endOfTurn,
    ...value.triggers.map((row) => row.value),
  ]);
  return [...[...actions, ...stages].map(({ value }) => value), ...ofConditions].filter(
    (effect) => effect !== undefined,
  );
}

/** Every change of an attribute or counter that some rule of the game makes, without the name of whose it is. */
export function changesIn(
  effects: readonly EffectDefinition[],
  verb: "set" | "lose" | "gain" | "cost",
): Row<LocatedText>[] {
  const all = effects.flatMap((effect) => [effect, ...effect.outcomes.map(({ value }) => value)]);
  const rows = all.flatMap((each) => (each as Partial<ActionDefinition>)[verb] ?? []);
  return rows.map((row) => ({ ...row, name: row.name.replace(/^(?:target|self|cause|source)\./, "") }));
}

function lookUp(table: Row<Rows<number>>): Meaning {
  if (table.value.length === 0) refuse(table, "has no rows. Give some, such as { 1: 2, 5: 3 }.");
  const [first, ...rows] = table.value
    .map(({ name, value }) => ({ from: Number(name), value }))
    .sort((a, b) => a.from - b.from);
  const [keys, values] = [
    Int32Array.from(rows, ({ from }) => from),
    Int32Array.from([first, ...rows], ({ value }) => value),
  ];
  const valueAt = (key: number): number => {
    let row = 0;
    while (row < keys.length && keys[row] <= key) row++;
    return values[row];
  };
  return { value: (frame, { operands, lower }) => ir.apply(valueAt, lower(operands[0], frame)) };
}

/** `count`, `any`, `all` or `total`, of a formula about each who stands in a group. */
function groupQuestion(id: "count" | "any" | "all" | "total"): Meaning {
  return {
    type: id === "any" || id === "all" ? "truth" : undefined,
    mentions: mentionsOf(needs("scene")),
    faultIn({ operands: [group, asked] }) {
      if (group.text !== "allies" && group.text !== "enemies")
        return `asks ${id} of ${group.text}. It takes allies or enemies, and then a formula about each.`;
      return id === "total" || asked.type === "truth"
        ? undefined
        : `needs something true or false in ${id}, and ${asked.text} is a number.`;
    },
    value(frame, { operands: [group, asked], lower }) {
      const { machine, actor } = frame;
      const sum = ir.local();
      const code = machine.each(group.text as Pool, actor, (member) => {
        const answer = lower(asked, { ...frame, actor: member, other: actor });
        const counts = ir.and(ir.op(member, "!=", actor), ir.not(machine.is(DOWN, member)));
        return (
          ir.constantIn(answer) !== Number(id === "all") &&
          ir.when(counts, ir.set(sum, ir.op(sum, "+", id === "all" ? ir.not(answer) : answer)))
        );
      });
      const total = code ? ir.block([ir.set(sum, 0), code], sum) : ir.ZERO;
      return id === "any" ? ir.op(total, ">", 0) : id === "all" ? ir.op(total, "=", 0) : total;
    },
  };
}

const FUNCTIONS: Readonly<Record<string, readonly [takes: number, Meaning]>> = {
  ...Object.fromEntries((["count", "any", "all", "total"] as const).map((id) => [id, [2, groupQuestion(id)]])),
  in: [
    2,
    {
      type: "truth",
      value: (frame, call) =>
        ir.op(
          wordsOrValues(call.operands, call, frame).reduce((a, b) => ir.op(a, "&", b)),
          "!=",
          0,
        ),
    },
  ],
  diceOf: [
    1,
    {
      value: (frame, { operands: [part], lower }) =>
        diceIn(part) ? lower(diceIn(part) as Expression, { ...frame, diceOnly: true }) : ir.ZERO,
    },
  ],
  nth: [
    2,
    {
      faultIn({ operands: [roll, place], meaningOf }) {
        const { pool } = meaningOf(roll) ?? {};
        if (!pool)
          return `asks nth of ${roll.text}. It takes the name of a roll of plain dice, such as 3d6 or (armies)d6.`;
        if (place.kind !== "constant" || place.value < 1 || place.value > MOST_DICE_ASKED)
          return `needs a number from 1 to ${MOST_DICE_ASKED} as the place in nth.`;
        pool.asked = Math.max(pool.asked, place.value);
      },
      value: (frame, { operands: [roll, place] }) => bound(frame, `${roll.text} ${place.min}`),
    },
  ],
};

/** A derived value that takes values, such as `half(points)`. */
function functionOf(row: Row<LocatedText>, parameters: readonly string[], outer: Scope): Meaning {
  const scope = new Scope(outer);
  const keyOf = (parameter: string): string => `${row.name} ${parameter}`;
  for (const parameter of parameters) {
    checkName(parameter, row);
    scope.shadow(parameter, () => ({ words: "any", value: (frame) => bound(frame, keyOf(parameter)) }));
  }
  const read = scope.read(row.value, { ...ANYWHERE, label: row.name.replace(/\(.*/, "") });
  const value: Meaning["value"] = (frame, { operands, lower }) =>
    ir.sharing(
      operands.map((operand) => lower(operand, frame)),
      (...values) =>
        read.value(
          withNames(
            frame,
            parameters.map((each, at) => [keyOf(each), values[at]]),
          ),
        ),
    );
  return { ...read, value };
}

function argumentOf(row: Row<Quantity>, { vocabulary }: Rulebook): Meaning {
  const { name, value: quantity } = row;
  if (Object.hasOwn(ACTION_FIELDS, name))
    refuse(row, `cannot be called ${quote(name)}, which is a key of every action.`);
  if (quantity.listOf === "actions") return { words: "actions", value: () => ir.ZERO };
  if (formulaIn(quantity)) refuse(row, `cannot have a formula for its default. ${WORDS_ADVICE}`);
  const usual = fieldOf(row, vocabulary).default ?? 0;
  const list = listIn(quantity);
  const isDice = quantity.dice !== undefined || (!list && typeof usual === "string");
  const read = new Scope().read(
    { ...row, text: String(list ? vocabulary.bitsOf(list, usual) : usual) },
    { dice: true, label: name },
  );
  return {
    ...kindOfQuantity(quantity, isDice),
    mentions: mentionsOf(needs("argument")),
    value: (frame) => frame.names.get(name)?.value(frame.diceOnly) ?? read.value(frame),
  };
}

/** An attribute before any modifier. */
function attributeOf(row: Row<AttributeDefinition>, book: Rulebook): Meaning {
  const { name, value } = row;
  if (isKept(value))
    return { mentions: mentionsOf(name), value: ({ machine, actor }) => ir.load(machine.attribute(name), actor) };
  const written = fixedMeaning(row, name, book.vocabulary, (_, { sheet }) => sheet[name], false);
  if (!book.changed.has(name)) return written;
  return {
    ...written,
    value: (frame) =>
      ir.op(written.value(frame, NO_OPERANDS), "+", ir.load(frame.machine.state(changeKey(name)), frame.actor)),
  };
}

/** Where a counter's change is kept: on the first of a side, or in the world. */
export function counterCell({ name, value }: Row<AttributeDefinition>, { machine, actor }: Frame): [ir.Column, Term] {
  if (value.of === "table") return [machine.column(changeKey(name), "world", { isSingle: true }), ir.ZERO];
  const leader = machine.column("its leader", "fixed", {
    valueIn: ({ everyone }, { side }) => everyone.findIndex((each) => each.side === side) + 1,
  });
  return [machine.column(changeKey(name), "character"), ir.load(leader, actor)];
}

/** Fills the scope. The rulebook has only its game, its vocabulary and what is changed by then. */
export function defineNames(book: Rulebook): void {
  const { game, scope, vocabulary } = book;
  const ofCharacter = (id: string, make: () => Meaning, at?: Located): void => {
    if (!at && scope.has(id)) return;
    scope.define(id, make, at);
    const seenAt = (prefix: string, need: Surrounding | undefined, frameFor: (frame: Frame) => Frame): void =>
      scope.define(`${prefix}.${id}`, () => {
        const meaning = scope.meaningOf(id);
        const mentions = mentionsOf(meaning, need && needs(need));
        return {
          ...meaning,
          asWord: undefined,
          read: undefined,
          mentions,
          value: (frame, call) => meaning.value(frameFor(frame), call),
        };
      });
    seenAt("target", "target", (frame) => about(frame, frame.target));
    seenAt("self", undefined, (frame) => ({ ...frame, actor: frame.asker }));
    if (book.hasTriggers) seenAt("cause", "cause", (frame) => about(frame, bound(frame, "the cause")));
    if (game.conditions.length > 0) seenAt("source", "source", (frame) => about(frame, bound(frame, "the source")));
  };
  const modified = (id: string, base: Meaning): Meaning =>
    game.conditions
      .flatMap(({ name, value }) => value.modifiers.flatMap((row) => (row.name === id ? { name, row } : [])))
      .reduce((sum: Meaning, { name, row }) => {
        if (sum.type === "truth" || sum.words) refuse(row, `cannot be added to, as ${id} is no number.`);
        const [holds, modifier] = [scope.meaningOf(name), scope.read(row.value, { ...ANYWHERE, label: name })];
        const mentions = mentionsOf(sum, holds, modifier);
        mentions.delete(needs("source"));
        const added = (frame: Frame): Term =>
          ir.branch(holds.value(frame, NO_OPERANDS), () => modifier.value(bearing(book, name, frame)), 0);
        return {
          isWhole: sum.isWhole,
          isDice: sum.isDice || modifier.isDice,
          mentions,
          size: (sum.size ?? 1) + (holds.size ?? 1) + modifier.size,
          value: (frame, call) => ir.op(sum.value(frame, call), "+", frame.unmodified === id ? 0 : added(frame)),
        };
      }, base);

  const { settings, attributes, counters, tables, conditions } = game;
  const derived = game.derived.map((row) => {
    const [, id, parameters] = /^(.*?)\s*(?:\((.*)\))?$/s.exec(row.name) as string[];
    return { ...row, id, parameters: parameters?.split(",").map((each) => each.trim()) };
  });
  const words = game.words.flatMap(({ name: list, value }) =>
    value.map((word) => ({ ...word, list, name: word.text })),
  );
  const declared = [
    ...settings,
    ...attributes,
    ...counters,
    ...game.arguments,
    ...tables,
    ...conditions,
    ...words,
    ...derived.map((row) => ({ ...row, name: row.id })),
  ];
  for (const row of declared) checkName(row.name, row);
  const modifiable = [...attributes, ...game.derived].map(({ name }) => name);
  for (const modifier of conditions.flatMap(({ value }) => value.modifiers))
    if (!modifiable.includes(modifier.name))
      refuse(modifier, `is no attribute or derived value. ${suggest(modifier.name, modifiable)}`);

  // What a trigger asks of its cause may be a roll or an argument of the action that set it off.
  const passedOn = effectsIn(game).flatMap((effect) => [
    ...effect.rolls,
    ...((effect as ActionDefinition).rollsPerTarget ?? []),
  ]);
  for (const { name } of book.hasTriggers ? [...game.arguments, ...passedOn] : []) {
    const id = `cause.${name}`;
    const kind = (): Partial<Meaning> => (game.arguments.some((row) => row.name === name) ? scope.meaningOf(name) : {});
    scope.define(id, () => ({
      ...kind(),
      isDice: false,
      mentions: mentionsOf(id, needs("cause")),
      value: (frame) => bound(frame, id),
    }));
  }
  for (const row of settings)
    scope.define(row.name, () => fixedMeaning(row, row.name, vocabulary, ({ rules }) => rules[row.name]), row);
  for (const row of game.arguments) scope.define(row.name, () => argumentOf(row, book), row);
  for (const word of words)
    scope.define(
      word.name,
      () => ({ words: word.list, value: () => ir.number(vocabulary.bitsOf(word.list, word.name)) }),
      word,
    );
  for (const row of attributes) {
    const { name } = row;
    ofCharacter(name, () => modified(name, attributeOf(row, book)), row);
    const key = startKey(name);
    if (isKept(row.value))
      ofCharacter(`start.${name}`, () => ({
        mentions: mentionsOf(key),
        value: ({ machine, actor }) => ir.load(machine.start(name), actor),
      }));
  }
  for (const row of counters) {
    const start = row.value.default ?? 0;
    if (!Number.isInteger(start)) refuse(row, "must start at a whole number.");
    ofCharacter(
      row.name,
      () => ({
        mentions: mentionsOf(row.name, needs("scene")),
        value: (frame) => ir.op(ir.load(...counterCell(row, frame)), "+", start as number),
      }),
      row,
    );
  }
  for (const row of derived) {
    const { id, parameters } = row;
    if (parameters) scope.define(id, () => functionOf(row, parameters, scope), row, parameters.length);
    else {
      const make = (): Meaning => {
        const read = scope.read(row.value, { ...ANYWHERE, label: id });
        return modified(id, { ...read, read });
      };
      ofCharacter(id, make, row);
    }
  }
  for (const row of tables) scope.define(row.name, () => lookUp(row), row, 1);
  for (const row of conditions) {
    const { name, value } = row;
    const has = ({ machine, actor }: Frame): Term => ir.op(ir.load(machine.state(conditionKey(name)), actor), ">", 0);
    const inflicted: Meaning = { type: "truth", mentions: mentionsOf(conditionKey(name)), value: has };
    const asWord = vocabulary.bitsOf("conditions", name) || undefined;
    ofCharacter(
      name,
      () => ({ ...(value.while ? scope.read(value.while, { want: "truth" }) : inflicted), asWord }),
      row,
    );
    const source = detailKey(name, "source");
    const isMine = (frame: Frame): Term =>
      ir.and(has(frame), () => ir.op(ir.load(frame.machine.state(source), frame.actor), "=", frame.other));
    if (!value.while)
      ofCharacter(`${name}.mine`, () => ({ type: "truth", mentions: mentionsOf(inflicted, source), value: isMine }));
  }

  const status = (bit: number, ...formulas: (LocatedText | undefined)[]): Meaning => {
    const reads = formulas.flatMap((formula) => (formula ? scope.read(formula, ALONE) : []));
    const value = (frame: Frame): Term =>
      frame.isFresh
        ? ir.or(...reads.map((read) => () => read.value(frame)))
        : reads.length > 0
          ? frame.machine.is(bit, frame.actor)
          : ir.ZERO;
    return { type: "truth", mentions: mentionsOf(...reads), value };
  };
  ofCharacter("dead", () => status(DEAD, game.dead), game.dead ?? { ...book.top, path: "dead" });
  ofCharacter("down", () => status(DOWN, game.down, game.dead), game.down ?? { ...book.top, path: "down" });
  const inScene =
    (value: (frame: Frame) => Term, ...more: string[]) =>
    (): Meaning => ({ mentions: mentionsOf(needs("scene"), ...more), value });
  scope.define("target.isSelf", () => ({
    type: "truth",
    mentions: mentionsOf(needs("target")),
    value: ({ actor, target }) => ir.op(actor, "=", target),
  }));
  ofCharacter(
    "allies",
    inScene(({ machine, actor }) => ir.op(machine.standingWith(actor), "-", ir.not(machine.is(DOWN, actor)))),
  );
  ofCharacter(
    "enemies",
    inScene(({ machine, actor }) => ir.op(ir.load(machine.standing), "-", machine.standingWith(actor))),
  );
  ofCharacter(
    "place",
    inScene(({ machine, actor }) => placeOf(machine, actor), "its place"),
  );
  if (book.hasTriggers)
    scope.define("amount", () => ({
      mentions: mentionsOf(needs("cause")),
      value: (frame) => bound(frame, "the amount"),
    }));
  scope.define("none", () => ({ words: "any", value: () => ir.ZERO }));
  for (const [id, [takes, meaning]] of Object.entries(FUNCTIONS)) scope.define(id, () => meaning, undefined, takes);

  for (const formula of attributes.flatMap(({ value }) => formulaIn(value) ?? []))
    if (!formula.text.match(/(?<![\w.])\p{L}[\w.]*/gu)?.some((word) => scope.has(word)))
      refuse(
        formula,
        `cannot be ${quote(formula.text)}. It takes a number, true, false, dice or a formula. ${WORDS_ADVICE}`,
      );
  for (const { name } of declared) scope.meaningOf(name);
}
