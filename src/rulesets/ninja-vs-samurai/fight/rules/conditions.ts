import { counted } from "../../../../common/text.ts";
import type { ValuesOf } from "../../../../engine/api/field.ts";
import { BONUS, onlyIf, section, TICKS } from "../../../declare.ts";
import type { KnownTechnique, Person } from "../../game.ts";
import { isDown, isFighting } from "../../health.ts";
import { ACTION, because, oddsAndEvensTopics, REACTION } from "../../rolls.ts";
import type { Condition } from "../../sheet-techniques.ts";
import { CONDITIONS } from "../../sheet-techniques.ts";
import type { Timers } from "../../timers.ts";
import { NO_TIMERS, runDown, timeLeft, withTimer } from "../../timers.ts";
import type { Fight, Fighter, FightRule } from "../scene.ts";
import type { DistanceState, SharedGap } from "./distance.ts";
import { gapBetween } from "./distance.ts";
import type { TechniqueState } from "./techniques.ts";
import { anyTechnique, controlInPlay, declaredTechnique } from "./techniques.ts";

export const CONDITION_SETTINGS = section("conditions", "pp. 60-61", {
  conditionRounds: {
    ...TICKS,
    default: 1,
    basis: "assumed",
    meaning:
      "An inflicted condition lasts the rest of the round and this many more. That Front Grapple restrains only until the turn ends is also assumed.",
  },
  timeEndsConditions: {
    type: "flag",
    default: true,
    basis: "assumed",
    topic: "starting-conditions",
    meaning:
      "Whether a stage of hours or days ends a condition that a character starts with for so many rounds. Otherwise it only pauses.",
  },
  proneAction: { ...BONUS, default: -3, meaning: "On a prone character's Action Rolls." },
  proneAttacked: { ...BONUS, default: 2, meaning: "On Action Rolls against a prone character from within 5 feet." },
  stunnedAttacked: { ...BONUS, default: 2, meaning: "On Action Rolls against a stunned character." },
  restrainedAttacked: { ...BONUS, default: 2, meaning: "On Action Rolls against a restrained character." },
  restrainedMovement: {
    ...BONUS,
    default: -3,
    topic: "swim-conditions",
    meaning: "On a restrained character's Movement tests.",
  },
  frightenedAction: { ...BONUS, default: -3, meaning: "On a frightened character's Action Rolls." },
  frightenedTests: {
    ...BONUS,
    default: -3,
    meaning: "On a frightened character's Awareness, Stealth and Movement tests.",
  },
  blindedAction: { ...BONUS, default: -3, basis: "assumed", meaning: "On a blinded character's Action Rolls." },
  blindedReaction: { ...BONUS, default: -3, basis: "assumed", meaning: "On a blinded character's Reaction Rolls." },
  invisibleAttacked: { ...BONUS, default: -2, meaning: "On Action Rolls against an invisible character." },
  invisibleReaction: { ...BONUS, default: 2, meaning: "On an invisible character's Reaction Rolls." },
});
declare module "../../game.ts" {
  interface Rules extends ValuesOf<typeof CONDITION_SETTINGS> {}
}

/** Both are timers, in the order of `CONDITIONS`. */
const STATE = {
  /** The rounds left of each inflicted condition. */
  conditionTimers: NO_TIMERS,
  /** The conditions that it is held in until this turn ends. */
  held: NO_TIMERS,
};

export type ConditionState = typeof STATE;
type Sufferer = Fighter<ConditionState>;

function placeOf(condition: Condition): number {
  return CONDITIONS.indexOf(condition);
}

const PRONE = placeOf("prone");
const STUNNED = placeOf("stunned");
const RESTRAINED = placeOf("restrained");
const FRIGHTENED = placeOf("frightened");
const BLINDED = placeOf("blinded");
const INVISIBLE = placeOf("invisible");

function isUnaffected({ conditionTimers, held, sheet }: Sufferer): boolean {
  return conditionTimers === NO_TIMERS && held === NO_TIMERS && sheet.conditions.length === 0;
}

/** Whether the condition at this place is inflicted, held or on the sheet. */
function is({ conditionTimers, held, sheet }: Sufferer, place: number): boolean {
  if (timeLeft(conditionTimers, place) + timeLeft(held, place) > 0) return true;
  return sheet.conditions.length > 0 && sheet.conditions.includes(CONDITIONS[place]);
}

export function hasCondition(fighter: Sufferer, condition: Condition): boolean {
  return is(fighter, placeOf(condition));
}

/** Counting this round. A timer that has longer to run is left alone. */
function startTimer(fighter: Sufferer, condition: Condition, rounds: number): void {
  const place = placeOf(condition);
  if (rounds > timeLeft(fighter.conditionTimers, place))
    fighter.conditionTimers = withTimer(fighter.conditionTimers, place, rounds);
}

/** It lasts the rest of this round and `conditionRounds` more. The same condition again restarts that. */
export function inflict(fighter: Sufferer, condition: Condition, { rules, story }: Fight): void {
  startTimer(fighter, condition, rules.conditionRounds + 1);
  story?.say(`${fighter.name} is ${condition}.`, { kind: "condition", who: fighter.name, condition });
}

/** A technique's hit `holds` with no roll, and `inflicts` on Odds & Evens. */
function sufferTechnique(technique: KnownTechnique | undefined, target: Sufferer, fight: Fight): void {
  if (technique === undefined) return;
  const { holds, inflicts } = technique;
  const who = target.name;
  if (holds !== undefined) {
    target.held = withTimer(target.held, placeOf(holds), 1);
    fight.story?.say(`${who} is ${holds} until the turn ends.`, { kind: "hold", who, condition: holds });
  }
  if (inflicts === undefined) return;
  if (fight.procedures.goesBadly(target, fight)) inflict(target, inflicts, fight);
  else fight.story?.say(`${who} avoids being ${inflicts}.`);
}

function tellRecovery(fighter: Sufferer, timersBefore: Timers, { story }: Fight): void {
  const who = fighter.name;
  CONDITIONS.forEach((condition, place) => {
    if (timeLeft(timersBefore, place) > 0 && !is(fighter, place) && isFighting(fighter))
      story?.say(`${who} is no longer ${condition}.`, { kind: "condition-ends", who, condition });
  });
}

function onOwnAction(attacker: Sufferer, { rules, story }: Fight): number {
  let bonus = 0;
  if (is(attacker, PRONE)) bonus += because(story, ACTION, rules.proneAction, "prone");
  if (is(attacker, FRIGHTENED)) bonus += because(story, ACTION, rules.frightenedAction, "frightened");
  if (is(attacker, BLINDED)) bonus += because(story, ACTION, rules.blindedAction, "blinded");
  return bonus;
}

type AtDistance = ConditionState & DistanceState;

function onActionAgainst(
  target: Fighter<AtDistance>,
  attacker: Fighter<AtDistance>,
  fight: Fight<AtDistance, SharedGap>,
): number {
  const { rules, story } = fight;
  let bonus = 0;
  if (is(target, PRONE) && gapBetween(attacker, target, fight) === 0)
    bonus += because(story, ACTION, rules.proneAttacked, "target prone");
  if (is(target, STUNNED)) bonus += because(story, ACTION, rules.stunnedAttacked, "target stunned");
  if (is(target, RESTRAINED)) bonus += because(story, ACTION, rules.restrainedAttacked, "target restrained");
  if (is(target, INVISIBLE)) bonus += because(story, ACTION, rules.invisibleAttacked, "target invisible");
  return bonus;
}

function onOwnReaction(defender: Sufferer, { rules, story }: Fight): number {
  let bonus = 0;
  if (is(defender, INVISIBLE)) bonus += because(story, REACTION, rules.invisibleReaction, "invisible");
  if (is(defender, BLINDED)) bonus += because(story, REACTION, rules.blindedReaction, "blinded");
  return bonus;
}

/** Conditions (pp. 60-61) modify Action and Reaction Rolls. Different ones add up. */
export const conditions: FightRule<ConditionState & TechniqueState & DistanceState, SharedGap> = {
  applies: ({ cast }) =>
    cast.some(({ sheet }) => sheet.conditions.length > 0 || sheet.conditions.timed?.size) ||
    anyTechnique(cast, ({ critical, holds, inflicts }) => critical || holds !== undefined || inflicts !== undefined),
  state: STATE,
  topics: (fight) => [
    "conditions",
    ...onlyIf(
      anyTechnique(fight.cast, ({ inflicts }) => inflicts !== undefined),
      ...oddsAndEvensTopics(fight),
    ),
  ],

  actionBonus: (attacker, target, fight) =>
    (isUnaffected(attacker) ? 0 : onOwnAction(attacker, fight)) +
    (isUnaffected(target) ? 0 : onActionAgainst(target, attacker, fight)),
  reactionBonus: (defender, _, fight) => (isUnaffected(defender) ? 0 : onOwnReaction(defender, fight)),

  afterHit(attacker, target, _, fight) {
    if (isDown(target)) return;
    sufferTechnique(controlInPlay(attacker), target, fight);
    sufferTechnique(declaredTechnique(attacker), target, fight);
  },
  afterTurns(fighter, fight) {
    const before = fighter.conditionTimers;
    fighter.conditionTimers = runDown(before);
    if (fight.story !== undefined) tellRecovery(fighter, before, fight);
  },
};

/** A hold, such as Front Grapple's, lasts until the turn ends (assumed). */
export const holdsEnd: FightRule<ConditionState> = {
  applies: ({ cast }) => anyTechnique(cast, ({ holds }) => holds !== undefined),

  endOfTurn(fighter, fight) {
    for (const enemy of fight.enemiesOf(fighter)) enemy.held = NO_TIMERS;
  },
};

function hasTimedConditions({ sheet }: Person): boolean {
  return (sheet.conditions.timed?.size ?? 0) > 0;
}

/** Runs down the timed conditions that it started with. The count stops with the longest, so that equal states merge. */
export function outlastConditions(character: Person, rounds: number): void {
  const { timed } = character.sheet.conditions;
  if (timed) character.roundsRecovered = Math.min(character.roundsRecovered + rounds, Math.max(0, ...timed.values()));
}

/** What is left of a condition that a fighter starts with for so many rounds is as if inflicted, and ends with the fight. */
export const startingConditions: FightRule<ConditionState> = {
  applies: ({ cast }) => cast.some(hasTimedConditions),
  topics: ({ position }) => onlyIf(position > 0, "starting-conditions"),

  atStart({ cast, story }) {
    for (const fighter of cast) {
      for (const [condition, rounds] of fighter.sheet.conditions.timed ?? []) {
        const [who, left] = [fighter.name, rounds - fighter.roundsRecovered];
        if (left <= 0) continue;
        startTimer(fighter, condition, left);
        story?.say(`${who} is ${condition} for ${counted(left, "round")}.`, { kind: "condition", who, condition });
      }
      outlastConditions(fighter, Infinity);
    }
  },
};
