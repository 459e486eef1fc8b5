import { InputError } from "../../../common/input-error.ts";
import { quote } from "../../../common/text.ts";
import { attributeChange, type Site } from "../compile/changes.ts";
import { type Effect, effectOf, readRolls } from "../compile/effect.ts";
import { refuse } from "../compile/refuse.ts";
import type { Routine } from "../compile/routine.ts";
import type { Rulebook } from "../compile/rulebook.ts";
import { Scope } from "../compile/scope.ts";
import * as terms from "../compile/term.ts";
import type { ActionDefinition, LocatedText, Row } from "../definition.ts";
import type { GameScene, Person } from "../game.ts";
import { GAME_LIMITS } from "../limits.ts";
import { tellCost } from "./narration.ts";

const { allOf, call, ifElse, read, sequence, varying, write, ONE, ZERO } = terms;

export interface Action {
  readonly name: string;
  /** From 1. */
  readonly number: number;
  readonly target: ActionDefinition["target"];
  readonly takes: number;
  readonly reachesDown: boolean;
  /** It has a cost, a limit or a `when`. */
  readonly isRestricted: boolean;
  /** The keys under which a character counts its uses. */
  readonly counters: { readonly perFight?: string; readonly perTurn?: string };
  /** Nothing but a lack of targets can rule it out, and it is one effect on one enemy who stands. */
  readonly isPlain: boolean;
  /** Whether its cost, its limits and any `when` that is not about the target allow it. */
  readonly isAllowed: Routine<boolean>;
  readonly canReach: Routine<boolean>;
  pay(actor: Person, scene: GameScene): void;
  readonly times: Routine;
  /** For an action on several. */
  readonly group?: { readonly upTo?: Routine; readonly sharedRolls: Routine<readonly number[]> };
  readonly effect: Effect;
}

const BEFORE_TARGET = "It is worked out before the target is chosen.";
const SHARED = "The targets share these rolls. Put one that is about each under rollsPerTarget.";
const isAtLeast = (a: number, b: number): boolean => a >= b;
const isBelow = (a: number, b: number): boolean => a < b;
const oneMore = (count: number): number => count + 1;

/** A formula for how often something happens within one turn. */
export function repeatsIn(written: LocatedText | undefined, scope: Scope, dice = false): terms.Term {
  if (!written) return ONE;
  const checked = (count: number): number => {
    if (count <= GAME_LIMITS.repeats) return count;
    const problem = `The formula ${quote(written.text)} of ${written.path} comes to ${count}`;
    throw new InputError(`${problem}, and the limit is ${GAME_LIMITS.repeats}.`, written.place);
  };
  return call(checked, scope.read(written, { dice, noTarget: BEFORE_TARGET }).term);
}

/** What must hold for it to be used, and what using it does to the actor. */
function priceOf({ name, value }: Row<ActionDefinition>, site: Site) {
  const { limit = {}, takes } = value;
  const costs = value.cost.map((row) => attributeChange("lose", row, { ...site, use: { noTarget: BEFORE_TARGET } }));
  const limits = {
    perFight: limit.perFight && site.scope.read(limit.perFight, { noTarget: BEFORE_TARGET }).term,
    perTurn: limit.perTurn || takes === 0 ? repeatsIn(limit.perTurn, site.scope) : undefined,
  };
  const counted = Object.entries(limits).flatMap(([span, most]) =>
    most ? { span, most, key: `${name} ${span}` } : [],
  );
  const has = (key: string): terms.Term => varying(read("actor", key));
  return {
    costs,
    counters: Object.fromEntries(counted.map(({ span, key }) => [span, key])),
    tests: [
      ...costs.map(({ key, amount }) => call(isAtLeast, has(key), amount)),
      ...counted.map(({ key, most }) => call(isBelow, has(key), most)),
    ],
    payment: sequence(
      ...costs.map(({ amount }, slot) => terms.store(slot, amount)),
      ...costs.map(({ apply }, slot) => apply(terms.local(slot))),
      ...counted.map(({ key }) => write("actor", key, call(oneMore, has(key)))),
    ),
  };
}

/** The rolls that several targets share are kept in the fight's state, where the effect on each finds them. */
function groupOf(row: Row<ActionDefinition>, { book, scope }: Site): { group: Action["group"]; scope: Scope } {
  const { rolls, upTo } = row.value;
  const [rolling, after] = [new Scope(scope), new Scope(scope)];
  const made = readRolls(rolls, rolling, { noTarget: SHARED });
  rolls.forEach((each, slot) => {
    const term = varying(read("scene", "state", "rolls", slot));
    const { type } = rolling.meaningOf(each.name);
    after.define(each.name, () => ({ type, term }), each);
  });
  const group = {
    upTo: upTo && book.routine(scope.read(upTo, { dice: true, noTarget: BEFORE_TARGET }).term, upTo),
    sharedRolls: book.routine<number[]>(call(terms.listOfAll, ...made), row),
  };
  return { group, scope: after };
}

export function actionOf(row: Row<ActionDefinition>, place: number, book: Rulebook, scope: Scope): Action {
  const { name, value } = row;
  const { target, takes, reachesDown = false, rollsPerTarget } = value;
  const isOnSeveral = target === "enemies" || target === "allies" || target === "everyone";
  const stray = value.upTo ?? rollsPerTarget[0];
  if (stray && !isOnSeveral) refuse(stray, "is for an action whose target is enemies, allies or everyone.");
  const site: Site = { book, scope, use: {}, isAimed: target !== "self" };
  const when = value.when ? [scope.read(value.when, { want: "truth" }).term] : [];
  const isAboutTarget = when.some((term) => terms.mentions(term, "target"));
  const { costs, counters, tests, payment } = priceOf(row, site);
  const pay = book.routine(payment, row);
  const isRestricted = tests.length + when.length > 0;
  const isOut = scope.meaningOf(reachesDown ? "target.dead" : "target.down").term;
  const several = isOnSeveral ? groupOf(row, site) : undefined;
  const effect = effectOf(
    several ? { ...value, rolls: rollsPerTarget } : value,
    row,
    { ...site, scope: several?.scope ?? scope },
    { kind: "action", name, isOnSeveral },
  );
  const changes = effect.outcomes.flatMap((outcome) => outcome.changes);
  if (site.isAimed && !changes.some(({ who }) => who === "target"))
    scope.warn(row, "It changes nothing of its target. Write target. before what it should change, or target: self.");
  return {
    name,
    number: place + 1,
    target,
    takes,
    reachesDown,
    isRestricted,
    counters,
    isPlain: target === "enemy" && takes === 1 && !reachesDown && !value.times && !isRestricted,
    isAllowed: book.test(allOf([...tests, ...(isAboutTarget ? [] : when)]), row),
    canReach: book.test(ifElse(isOut, ZERO, allOf(isAboutTarget ? when : [])), row),
    pay(actor, scene) {
      if (scene.story) tellCost(costs, actor, scene.story, () => pay(actor, actor, scene));
      else pay(actor, actor, scene);
    },
    times: book.routine(repeatsIn(value.times, scope, true), row),
    group: several?.group,
    effect,
  };
}

export function isOnEnemies({ target }: Action): boolean {
  return target === "enemy" || target === "enemies" || target === "everyone";
}

/** Those of the right side for an action, whether or not it can reach them. */
export function poolOf({ target }: Action, actor: Person, scene: GameScene): readonly Person[] {
  if (target === "enemy" || target === "enemies") return scene.enemiesOf(actor);
  if (target === "self") return [actor];
  return target === "everyone" ? scene.cast : scene.cast.filter(({ sideIndex }) => sideIndex === actor.sideIndex);
}

/** Those whom it can be used on now, and is not yet aimed at. */
export function targetsOf(action: Action, actor: Person, scene: GameScene): Person[] {
  const { targets } = scene.state;
  return poolOf(action, actor, scene).filter(
    (other) => action.canReach(actor, other, scene) && !targets.includes(other.index),
  );
}
