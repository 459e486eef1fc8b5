// What a character has and wants, as its sheet says: its abilities, its list of actions and its rule for targets.

import { listOf } from "../../../common/text.ts";
import type { ActionDefinition, Located, LocatedText, Row, Rows } from "../definition.ts";
import { refuse } from "../definition.ts";
import type { Sheet } from "../state.ts";
import type { Action } from "./actions.ts";
import { isOnEnemies } from "./actions.ts";
import { actionOf } from "./read-action.ts";
import type { Rulebook } from "./rulebook.ts";
import type { Read, Surrounding } from "./scope.ts";
import { ON_A_SHEET } from "./scope.ts";

export const TARGET_RULES = ["weakest", "strongest", "most-dangerous", "first", "random"] as const;
/** A word, or a priority list of characters. */
export type TargetRule = (typeof TARGET_RULES)[number] | readonly string[];

/** One line of a character's `actions`, as written. */
export interface WrittenLine {
  readonly use: string;
  readonly when?: string;
  readonly target?: TargetRule;
}

export interface Line {
  readonly action: Action;
  readonly when?: Read;
  readonly rule: TargetRule;
}

type Ability = { readonly [key: string]: unknown };

const textAt = (path: string, value: unknown): LocatedText => ({
  path,
  place: ON_A_SHEET,
  text: [value].flat().join(" + ") || "none",
});

/** An ability is an action that a sheet writes, with fewer keys. */
function definitionOf(name: string, ability: Ability, { game }: Rulebook): Row<Partial<ActionDefinition>> {
  const path = `abilities.${name}`;
  const text = (key: string, value = ability[key]): LocatedText | undefined =>
    value === undefined ? undefined : textAt(`${path}.${key}`, value);
  const rowsOf = (entries: Iterable<readonly [string, unknown]>, under = ""): Rows<LocatedText> =>
    [...entries].flatMap(([key, value]) =>
      value === undefined
        ? []
        : { ...textAt(`${path}.${under}${key}`, ""), name: key, value: textAt(`${path}.${under}${key}`, value) },
    );
  const value = {
    target: ability.target as ActionDefinition["target"],
    takes: ability.takes as number | undefined,
    when: text("when"),
    upTo: text("upTo"),
    times: text("times"),
    limit: { perFight: text("limit") },
    cost: rowsOf((ability.cost ?? []) as Map<string, string>, "cost."),
    steps: ((ability.steps ?? []) as string[]).map((step) => textAt(`${path}.steps`, step)),
    given: rowsOf(game.arguments.map((row) => [row.name, ability[row.name]])),
  };
  return { name, path, place: ON_A_SHEET, value };
}

/** All that decides a character's code. Sheets that differ only in their numbers share one. */
export class Tactics {
  readonly key: string;
  /** Those for its turn, and its triggers. */
  readonly lines: readonly Line[];
  readonly triggers: readonly Line[];
  readonly rule: TargetRule;
  private readonly book: Rulebook;
  private readonly written: ReadonlyMap<string, Ability>;
  private readonly abilities = new Map<string, Action | undefined>();

  static keyOf({ actions, abilities, target }: Sheet): string {
    return JSON.stringify([actions, abilities, target], (_, value) => (value instanceof Map ? [...value] : value));
  }

  constructor(sheet: Sheet, book: Rulebook) {
    this.key = Tactics.keyOf(sheet);
    this.book = book;
    this.rule = (sheet.target ?? "weakest") as TargetRule;
    this.written = (sheet.abilities ?? new Map()) as Map<string, Ability>;
    const abilities = [...this.written.keys()].map((name) => this.actionNamed(name));
    for (const ability of abilities) book.refuseCircles(ability, (name, at) => this.actionNamed(name, at));
    const lines = ((sheet.actions as readonly WrittenLine[] | undefined) ?? this.usualLines(abilities)).map(
      ({ use, when, target }): Line => {
        const action = this.actionNamed(use, textAt("actions", use));
        if (action.isTemplate)
          refuse(
            textAt("actions", use),
            `names ${use}, which is a template. Make an ability of it: abilities: { NAME: { use: ${use} } }.`,
          );
        const has: Surrounding[] = ["scene", "target", ...(action.event ? (["cause"] as const) : [])];
        const rule = target ?? (isOnEnemies(action) ? this.rule : "weakest");
        return {
          action,
          rule,
          when: when === undefined ? undefined : book.scope.read(textAt("actions.when", when), { want: "truth", has }),
        };
      },
    );
    this.lines = lines.filter(({ action }) => !action.event);
    const forced = abilities.filter(({ isForced }) => isForced).map((action) => ({ action, rule: this.rule }));
    this.triggers = [...forced, ...lines.filter(({ action }) => action.event && !action.isForced)];
  }

  /** An ability of its own comes before the game's action of that name. */
  actionNamed(name: string, at?: Located): Action {
    const ability = this.written.get(name);
    if (!ability) return this.book.action(name, at, [...this.written.keys()]);
    if (!this.abilities.has(name)) {
      this.abilities.set(name, undefined);
      const row = definitionOf(name, ability, this.book);
      const use = ability.use as string | undefined;
      if (use === undefined && !row.value.steps?.length)
        refuse(row, "needs `use`, which names an action, or a list of steps.");
      const base =
        use === undefined ? undefined : use === name ? this.book.action(use, row) : this.actionNamed(use, row);
      this.abilities.set(name, actionOf(row, base, this.book));
    }
    return (
      this.abilities.get(name) ?? refuse(textAt(`abilities.${name}`, ""), "uses itself, by way of another ability.")
    );
  }

  /** With no list, it has the abilities that are no part of another, and the game's own actions. */
  private usualLines(abilities: readonly Action[]): WrittenLine[] {
    const parts = abilities.flatMap((ability) => partsNamedBy(ability));
    const own = abilities.filter(({ name, isForced }) => !isForced && !parts.includes(name));
    const inTurn = own.filter(({ event }) => !event).map(({ name }) => name);
    if (inTurn.length > 1)
      refuse(
        textAt("abilities", ""),
        `has ${listOf(inTurn, "and")}. List them under actions, in the order in which to try them.`,
      );
    return [...own.map(({ name }) => name), ...this.book.usualActions].map((use) => ({ use }));
  }
}

/** The actions that it names as its steps, or in its arguments. */
export function partsNamedBy({ steps, given }: Action): string[] {
  return [...steps, ...[...given.values()].flatMap((each) => ("tree" in each ? [] : each))];
}
