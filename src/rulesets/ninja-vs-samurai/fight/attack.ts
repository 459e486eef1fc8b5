import { because } from "../common-rolls.ts";
import { ACTION, conditionsInAttack, conditionsOf, REACTION } from "../conditions.ts";
import type { AnyScene, Person } from "../game.ts";
import { perPoint } from "../health.ts";
import type { Tactic } from "../kit.ts";
import { NONE } from "../state.ts";
import type { Weapon } from "../tables/weapons.ts";
import { gapBetween } from "./distance.ts";
import { type Blow, landHit } from "./hit.ts";
import { defLeft, type Fight } from "./scene.ts";
import { declare, takeStance } from "./techniques.ts";

/** The Action Roll against the Reaction Roll (p. 47). */
export function hits(_attacker: Person, _defender: Person, bonus: number, scene: AnyScene): boolean {
  const { dice, kit, rules } = scene as Fight;
  return dice.beats(rules.actionDie, rules.reactionDie, bonus, kit.attackTie);
}

/** The attacker's modifiers less the defender's, apart from techniques. */
export function edgeOf(attacker: Person, defender: Person, fight: Fight): number {
  const { rules, story } = fight;
  let edge =
    because(story, ACTION, attacker.sheet.action, "own bonus") -
    because(story, REACTION, defender.sheet.reaction, "own bonus");
  if (attacker.hungerPenalty > 0) edge += because(story, ACTION, -attacker.hungerPenalty, "deprivation");
  if (defender.hungerPenalty > 0) edge -= because(story, REACTION, -defender.hungerPenalty, "deprivation");
  if (rules.reactionPerDef > 0) edge -= because(story, REACTION, perPoint(defender.def, rules.reactionPerDef), "DEF");
  if ((conditionsOf(attacker) | conditionsOf(defender)) === 0) return edge;
  return edge + conditionsInAttack(attacker, defender, gapBetween(attacker, defender, fight) === 0, fight);
}

/** What both fighters' techniques add to that. The defender declares its own here, as it spends DEF. */
function edgeOfTechniques(attacker: Person, defender: Person, blow: Blow, fight: Fight): number {
  const { story } = fight;
  const parry = declare(defender.kit.reaction, defender, attacker, defender.sheet.weapon !== undefined, fight);
  const action = (tactic: Tactic | undefined): number =>
    tactic ? because(story, ACTION, tactic.technique.action, tactic.name) : 0;
  const reaction = (tactic: Tactic | undefined): number =>
    tactic ? because(story, REACTION, tactic.technique.reaction, tactic.name) : 0;
  return action(blow.stance) + action(blow.tactic) - reaction(takeStance(defender, fight)) - reaction(parry);
}

function tell(attacker: Person, target: Person, weapon: Weapon | undefined, outcome: string, { story }: Fight): void {
  story?.say(`${attacker.name} ${weapon?.range === undefined ? "attacks" : "shoots at"} ${target.name}${outcome}.`);
}

/** One attack (p. 47): a defender with DEF left spends 1 and reacts, and one without is hit. Says whether it hit. */
export function attack(
  attacker: Person,
  target: Person,
  weapon: Weapon | undefined,
  cost: number,
  fight: Fight,
): boolean {
  const { kit, rules, state } = fight;
  const tactic = kit.hasTechniques
    ? declare(attacker.kit.action, attacker, target, weapon !== undefined, fight)
    : undefined;
  const stance = kit.hasControlTechniques ? takeStance(attacker, fight) : undefined;
  const effort = tactic?.technique.allOut ? attacker.sta - state.staSpent : cost;
  const blow: Blow = { weapon, tactic, stance, effort };
  state.staSpent += effort;
  if (
    rules.leftoverDefense === "always" ||
    (state.staSpent === attacker.sta && rules.leftoverDefense === "out-of-stamina")
  ) {
    target.earnsLeftover = 1;
  }

  if (defLeft(target) > 0 && target.paralysedFor === 0 && state.felled === NONE) {
    target.defSpent++;
    const edge =
      (kit.hasTechniques ? edgeOfTechniques(attacker, target, blow, fight) : 0) + edgeOf(attacker, target, fight);
    if (!fight.procedures.hits(attacker, target, edge, fight)) {
      tell(attacker, target, weapon, " and is blocked", fight);
      return false;
    }
    tell(attacker, target, weapon, " and hits", fight);
  } else tell(attacker, target, weapon, defLeft(target) > 0 ? ", who cannot react" : ", who has no DEF left", fight);
  landHit(attacker, target, blow, fight);
  return true;
}
