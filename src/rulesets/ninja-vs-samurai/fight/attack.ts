import type { AnyScene, Person } from "../game.ts";
import { NONE } from "../state.ts";
import type { Weapon } from "../tables/weapons.ts";
import { landHit } from "./hit.ts";
import { edgeOf, edgeOfTechniques } from "./modifiers.ts";
import { defLeft, type Fight, isFighting } from "./scene.ts";
import { keepsTarget } from "./targets.ts";
import { declareAttack } from "./techniques.ts";
import {
  ANY_MISS_ENDS_TURN,
  ATTACK_MODIFIERS,
  FICKLE_TARGETS,
  LEFTOVER_ALWAYS,
  LEFTOVER_OUT_OF_STAMINA,
  TECHNIQUES,
} from "./uses.ts";

/** The Action Roll against the Reaction Roll (p. 47). */
export function hits(_attacker: Person, _defender: Person, bonus: number, scene: AnyScene): boolean {
  return scene.dice.wins((scene as Fight).kit.attackRoll, bonus);
}

function tell(
  attacker: Person,
  target: Person,
  weapon: Weapon | undefined,
  reacted: boolean,
  hit: boolean,
  { story }: Fight,
): void {
  const unopposed = defLeft(target) > 0 ? ", who cannot react" : ", who has no DEF left";
  const outcome = reacted ? (hit ? " and hits" : " and is blocked") : unopposed;
  story?.say(`${attacker.name} ${weapon?.range === undefined ? "attacks" : "shoots at"} ${target.name}${outcome}.`);
}

/**
 * Attacks (p. 47), for `cost` STA each: a defender with DEF left spends 1 and reacts, and one without is hit. It goes
 * on for as long as the attacker would only pick the same target again. Says whether the turn may go on.
 */
export function attack(
  attacker: Person,
  target: Person,
  weapon: Weapon | undefined,
  cost: number,
  fight: Fight,
): boolean {
  const { procedures, state, story } = fight;
  const { uses } = fight.kit;
  const { sta } = attacker;
  const lastStart = fight.stepwise === true || uses & FICKLE_TARGETS || !keepsTarget(attacker) ? 0 : sta - cost;
  let goesOn = true;
  do {
    const flourish = uses & TECHNIQUES ? declareAttack(attacker, target, weapon, cost, fight) : undefined;
    state.staSpent += flourish === undefined ? cost : flourish.effort;
    const reacts = defLeft(target) > 0 && target.paralysedFor === 0 && state.felled === NONE;
    let hit = true;
    if (reacts) {
      target.defSpent++;
      let edge = uses & TECHNIQUES ? edgeOfTechniques(attacker, target, flourish, fight) : 0;
      if (uses & ATTACK_MODIFIERS) edge += edgeOf(attacker, target, fight);
      hit = procedures.hits(attacker, target, edge, fight);
    }
    if (story !== undefined) tell(attacker, target, weapon, reacts, hit, fight);
    if (hit) landHit(attacker, target, weapon, flourish, fight);
    else goesOn = state.hasAttacked === 1 && !(uses & ANY_MISS_ENDS_TURN);
    state.hasAttacked = 1;
  } while (goesOn && state.staSpent <= lastStart && isFighting(target));

  if (uses & (state.staSpent === sta ? LEFTOVER_ALWAYS | LEFTOVER_OUT_OF_STAMINA : LEFTOVER_ALWAYS))
    target.earnsLeftover = 1;
  return goesOn;
}
