import type { AnyScene, Person } from "../game.ts";
import { wound } from "../health.ts";
import { NONE } from "../state.ts";
import type { Weapon } from "../tables/weapons.ts";
import { pastArmor, strengthOfBlow } from "./damage.ts";
import { landHit } from "./hit.ts";
import { edgeOf, edgeOfTechniques } from "./modifiers.ts";
import { defLeft, type Fight, isFighting, isFinishingOff, isParalysed } from "./scene.ts";
import { keepsTarget } from "./targets.ts";
import { declareAttack } from "./techniques.ts";
import {
  ANY_MISS_ENDS_TURN,
  ATTACK_MODIFIERS,
  FICKLE_TARGETS,
  LEFTOVER_ALWAYS,
  LEFTOVER_OUT_OF_STAMINA,
  TECHNIQUES,
  VARIED_HITS,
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
  { kit, state, story }: Fight,
): void {
  const unopposed = defLeft(target) > 0 ? ", who cannot react" : ", who has no DEF left";
  const ending = state.hasAttacked === 0 || kit.uses & ANY_MISS_ENDS_TURN ? ", which ends the turn" : "";
  const outcome = reacted ? (hit ? " and hits" : ` and is blocked${ending}`) : unopposed;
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
  const isUniform = (uses & VARIED_HITS) === 0 && story === undefined;
  const usual = isUniform ? pastArmor(attacker, target, strengthOfBlow(attacker, weapon, fight), fight) : NONE;
  // Hits and the turn's going on are 1 or 0: a processor cannot guess a die, and a wrong guess costs more than an attack.
  const survivesLaterMiss = uses & ANY_MISS_ENDS_TURN ? 0 : 1;
  let goesOn: number;
  do {
    const flourish = uses & TECHNIQUES ? declareAttack(attacker, target, weapon, cost, fight) : undefined;
    state.staSpent += flourish === undefined ? cost : flourish.effort;
    const reacts = defLeft(target) > 0 && !isParalysed(target, fight) && !isFinishingOff(fight);
    let hit = 1;
    if (reacts) {
      target.defSpent++;
      let edge = uses & TECHNIQUES ? edgeOfTechniques(attacker, target, flourish, fight) : 0;
      if (uses & ATTACK_MODIFIERS) edge += edgeOf(attacker, target, fight);
      hit = +procedures.hits(attacker, target, edge, fight);
    }
    if (usual !== NONE && flourish === undefined) wound(target, Math.imul(usual, hit), "blows", fight);
    else {
      if (story !== undefined) tell(attacker, target, weapon, reacts, hit === 1, fight);
      if (hit === 1) landHit(attacker, target, weapon, flourish, fight);
    }
    goesOn = hit | (state.hasAttacked & survivesLaterMiss);
    state.hasAttacked = 1;
  } while (goesOn === 1 && state.staSpent <= lastStart && isFighting(target));

  const earners = state.staSpent === sta ? LEFTOVER_ALWAYS | LEFTOVER_OUT_OF_STAMINA : LEFTOVER_ALWAYS;
  if (uses & earners) target.earnsLeftover = 1;
  return goesOn === 1;
}
