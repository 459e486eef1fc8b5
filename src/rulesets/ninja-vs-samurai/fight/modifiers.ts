import { because } from "../common-rolls.ts";
import { ACTION, conditionsInAttack, conditionsOf, REACTION } from "../conditions.ts";
import type { Person } from "../game.ts";
import { perPoint } from "../health.ts";
import { gapBetween } from "./distance.ts";
import type { Fight } from "./scene.ts";
import { declare, type Flourish, takeStance } from "./techniques.ts";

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
export function edgeOfTechniques(
  attacker: Person,
  defender: Person,
  flourish: Flourish | undefined,
  fight: Fight,
): number {
  const { story } = fight;
  const parry = declare(defender.kit.reaction, defender, attacker, defender.sheet.weapon !== undefined, fight);
  const guard = takeStance(defender, fight);
  const stance = flourish?.stance;
  const tactic = flourish?.tactic;
  let edge = 0;
  if (stance !== undefined) edge += because(story, ACTION, stance.technique.action, stance.name);
  if (tactic !== undefined) edge += because(story, ACTION, tactic.technique.action, tactic.name);
  if (guard !== undefined) edge -= because(story, REACTION, guard.technique.reaction, guard.name);
  if (parry !== undefined) edge -= because(story, REACTION, parry.technique.reaction, parry.name);
  return edge;
}
