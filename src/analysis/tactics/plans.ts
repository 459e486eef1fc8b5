import { isSame, own, type Plain, type PlainRecord } from "../../common/plain.ts";
import type { FieldType } from "../../engine/api/field.ts";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import type { Setup } from "../../engine/api/setup.ts";
import type { OpenSpace, Random } from "../search/problem.ts";
import { characterTactics, itemInWords, type Tactic, tacticsOf } from "./tactics.ts";
import { withoutTerms } from "./values.ts";

// The plans that a side could follow, as the search sees them.

/** The tactics that differ from what is written, by path. A side's path comes before its members' exceptions. */
export type TacticalPlan = PlainRecord;

/** A climb tries no more moves than this from one plan, or one step of a large side would take all the budget. */
const MOST_MOVES = 48;
/** A random plan is up to so many steps from what is written, in each tactic. */
const LONGEST_WALK = 4;

/** All that a side decides: what it is told as one, and each member's lists; then each member's exception to the former. */
export function choicesOf(ruleset: AnyRuleset, setup: Setup, side: string): Tactic[] {
  const broad = tacticsOf(ruleset, setup, side);
  const paths = new Set(broad.map(({ path }) => path));
  return [
    ...broad.toSorted((a, b) => b.characters.length - a.characters.length),
    ...characterTactics(ruleset, setup, side).filter(({ path }) => !paths.has(path)),
  ];
}

function isExceptionTo(broad: Tactic, narrow: Tactic): boolean {
  return broad !== narrow && broad.key === narrow.key && narrow.characters.every((id) => broad.characters.includes(id));
}

/** What a tactic comes to if the plan does not name it. */
function otherwise(tactics: readonly Tactic[], plan: TacticalPlan, tactic: Tactic): Plain | undefined {
  const broad = tactics.find((other) => isExceptionTo(other, tactic));
  return (broad && own(plan, broad.path)) ?? tactic.written;
}

/** The plan with one tactic changed, in its one spelling. `undefined` takes the change back. */
export function withValue(
  tactics: readonly Tactic[],
  plan: TacticalPlan,
  tactic: Tactic,
  value: Plain | undefined,
): TacticalPlan {
  const changed: Record<string, Plain> = {};
  for (const each of tactics) {
    const wanted = each === tactic ? value : own(plan, each.path);
    if (wanted !== undefined && !isSame(wanted, otherwise(tactics, changed, each))) changed[each.path] = wanted;
  }
  return changed;
}

/** The plans that differ by one step in one tactic. A new order to a whole side ends the exceptions to the old one. */
function movesOf(tactics: readonly Tactic[], plan: TacticalPlan, tactic: Tactic): TacticalPlan[] {
  const from = tactics
    .filter((other) => isExceptionTo(tactic, other))
    .reduce((so, other) => withValue(tactics, so, other, undefined), plan);
  const now = own(plan, tactic.path) ?? otherwise(tactics, plan, tactic);
  return tactic.neighboursOf(now).map((value) => withValue(tactics, from, tactic, value));
}

function someOf(plans: readonly TacticalPlan[], count: number, random: Random): TacticalPlan[] {
  const left = [...plans];
  return Array.from({ length: Math.min(count, left.length) }, () => left.splice(random(left.length), 1)[0]);
}

/** `isLegal` says whether the ruleset accepts a plan. */
export function planSpace(
  tactics: readonly Tactic[],
  isLegal: (plan: TacticalPlan) => boolean,
  { starts, budget }: Pick<OpenSpace<TacticalPlan>, "starts" | "budget">,
  random: Random,
): OpenSpace<TacticalPlan> {
  const broad = tactics.filter((tactic) => !tactics.some((other) => isExceptionTo(other, tactic)));
  const step = (plan: TacticalPlan, tactic: Tactic): TacticalPlan =>
    someOf(movesOf(tactics, plan, tactic), 1, random)[0] ?? plan;
  return {
    starts,
    budget,
    keyOf: (plan) => JSON.stringify(plan),
    coordinates: tactics.map((tactic) => (plan) => movesOf(tactics, plan, tactic).filter(isLegal)),
    movesFrom(plan) {
      const moves = tactics.flatMap((tactic) => movesOf(tactics, plan, tactic));
      return someOf(moves, MOST_MOVES, random).filter(isLegal);
    },
    draw() {
      let plan: TacticalPlan = {};
      for (const tactic of broad)
        for (let steps = random(LONGEST_WALK + 1); steps > 0; steps--) plan = step(plan, tactic);
      return isLegal(plan) ? plan : {};
    },
  };
}

// A plan as separate orders, each of which can be taken back by itself.

interface Line {
  readonly path: string;
  readonly who: string;
  readonly words: string;
  /** The rest of the plan. */
  readonly without: TacticalPlan;
}

interface Change {
  readonly words: string;
  readonly undone: Plain | undefined;
}

/** Where each item stood in the written list. One that was written twice is matched by its terms first. */
function placesOf(type: FieldType, items: readonly Plain[], written: readonly Plain[]): number[] {
  const places = items.map(() => -1);
  for (const seen of [(item: Plain) => item, (item: Plain) => withoutTerms(type, item)]) {
    for (const [at, item] of items.entries()) {
      if (places[at] >= 0) continue;
      places[at] = written.findIndex((each, place) => !places.includes(place) && isSame(seen(each), seen(item)));
    }
  }
  return places;
}

/** How a list differs from the written one: items left out, items on other terms, and items moved up. */
function listChanges(tactic: Tactic, type: FieldType, items: readonly Plain[], setup: Setup): Change[] | undefined {
  const written = (tactic.written ?? []) as readonly Plain[];
  const places = placesOf(type, items, written);
  if (places.includes(-1)) return undefined;
  const name = (item: Plain): string => itemInWords(type, withoutTerms(type, item), setup);

  const leftOut = written.flatMap((item, place) => {
    if (places.includes(place)) return [];
    const isListedTwice = written.filter((each) => name(each) === name(item)).length > 1;
    const words = `leave out ${isListedTwice ? itemInWords(type, item, setup) : name(item)}`;
    // It goes back behind all that were written before it, so that it undoes no change of order.
    return { words, undone: items.toSpliced(places.findLastIndex((other) => other < place) + 1, 0, item) };
  });
  const onOtherTerms = items.flatMap((item, at) => {
    if (isSame(item, written[places[at]])) return [];
    const words = tactic.words([item]) + (isSame(item, withoutTerms(type, item)) ? " at every chance" : "");
    return { words, undone: items.with(at, written[places[at]]) };
  });
  const movedUp = items.flatMap((item, at) => {
    const passed = [...places.keys()].filter((later) => later > at && places[later] < places[at]);
    if (passed.length === 0) return [];
    const words = `try ${name(item)} before ${passed.map((later) => name(items[later])).join(" and ")}`;
    return { words, undone: items.toSpliced(at, 1).toSpliced(Math.max(...passed), 0, item) };
  });
  return [...leftOut, ...onOtherTerms, ...movedUp];
}

export function linesOf(tactics: readonly Tactic[], plan: TacticalPlan, setup: Setup): Line[] {
  return tactics.flatMap((tactic) => {
    const { path, who, field } = tactic;
    const value = own(plan, path);
    if (value === undefined) return [];
    const parts = field.type === "list" ? listChanges(tactic, field.of, value as Plain[], setup) : undefined;
    return (parts ?? [{ words: tactic.words(value), undone: undefined }]).map(({ words, undone }) => {
      return { path, who, words, without: withValue(tactics, plan, tactic, undone) };
    });
  });
}
