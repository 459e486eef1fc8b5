import type { Person } from "../game.ts";
import { wound } from "../health.ts";
import type { Tactic } from "../kit.ts";
import { NOT_ARRIVED } from "../state.ts";
import { isQuiet } from "../weather/steps.ts";
import { hits } from "./attack.ts";
import { pastArmor, strengthOfBlow, withTechnique } from "./damage.ts";
import { gapBetween, hindranceToShot } from "./distance.ts";
import { edgeOf } from "./modifiers.ts";
import { type Fight, isFighting } from "./scene.ts";
import { canAfford } from "./techniques.ts";

/** The techniques that the fighter could yet use, if nobody's HEA or Ki changes. */
function tacticsLeft(fighter: Person, fight: Fight): Tactic[] {
  return fighter.kit.tactics.filter((tactic) => {
    const { technique, when } = tactic;
    if (!canAfford(tactic, fighter) || (technique.needsWeapon && fighter.sheet.weapon === undefined)) return false;
    return when?.round === undefined || !fight.reached(when.round);
  });
}

/** Whether every turn ends at once, on a first attack that cannot hit a defender who cannot run out of DEF. */
function neverHits(target: Person, fight: Fight): boolean {
  const { kit, procedures, rules } = fight;
  if (procedures.hits !== hits || target.inflicted !== 0 || target.paralysedFor > 0) return false;
  const foes = fight.enemiesOf(target).filter(isFighting);
  const best = (foe: Person): number =>
    rules.actionDie.max + edgeOf(foe, target, fight) + (kit.attackRoll.tie === "win" ? 1 : 0);
  // A foe whose first attack can land on someone else may then miss this target again and again.
  const mostAttacks = (foe: Person): number => (fight.enemiesOf(foe).filter(isFighting).length > 1 ? foe.sta : 1);
  const isSettled = (foe: Person): boolean =>
    foe.inflicted === 0 && gapBetween(foe, target, fight) === 0 && tacticsLeft(foe, fight).length === 0;
  return (
    target.def >= foes.reduce((sum, foe) => sum + mostAttacks(foe), 0) &&
    tacticsLeft(target, fight).length === 0 &&
    foes.every((foe) => isSettled(foe) && best(foe) <= rules.reactionDie.min)
  );
}

function neverHurts(attacker: Person, target: Person, fight: Fight): boolean {
  const { procedures, rules } = fight;
  const tactics = tacticsLeft(attacker, fight);
  const weapon = hindranceToShot(attacker, 0, fight) === undefined ? attacker.kit.bow : attacker.kit.blade;
  const bleeds = weapon?.bleeds !== undefined || tactics.some(({ technique }) => technique.bleeds !== undefined);
  if (procedures.pastArmor !== pastArmor || (bleeds && !rules.bleedingNeedsDamage)) return false;
  if (tactics.some(({ technique }) => technique.critical)) return false;
  const plain = Math.max(strengthOfBlow(attacker, weapon, fight), attacker.kit.bow ? attacker.str : 0);
  // More than any one hit can deal: every technique at its best, all at once.
  const most = tactics.reduce(
    (damage, each) => Math.max(damage, withTechnique(damage, each, undefined, attacker.sta, fight)),
    plain,
  );
  return pastArmor(attacker, target, most, fight) === 0;
}

/** Whether nobody can lose HEA or spend Ki any more, so that the fight can only time out. When unsure, it says no. */
export function isStalemate(fight: Fight): boolean {
  if (!isQuiet(fight) || fight.cast.some(({ out }) => out & NOT_ARRIVED) || fight.procedures.wound !== wound)
    return false;
  return fight.cast.filter(isFighting).every((fighter) => {
    if (tacticsLeft(fighter, fight).some(({ technique }) => technique.ki > 0)) return false;
    const isSafe = (target: Person): boolean =>
      !isFighting(target) || neverHurts(fighter, target, fight) || neverHits(target, fight);
    return fighter.sta === 0 || fight.enemiesOf(fighter).every(isSafe);
  });
}
