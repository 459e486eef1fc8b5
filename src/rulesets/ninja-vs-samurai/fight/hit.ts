import type { Roll } from "../../../dice/roll.ts";
import { startBleeding } from "../bleeding.ts";
import { because } from "../common-rolls.ts";
import { inflict } from "../conditions.ts";
import type { Person } from "../game.ts";
import { isDown, loses } from "../health.ts";
import type { Tactic } from "../kit.ts";
import { NONE } from "../state.ts";
import { bitOf } from "../tables/conditions.ts";
import type { Weapon } from "../tables/weapons.ts";
import { criticalDamage, DAMAGE, rollCritical, sufferCritical } from "./critical-hit.ts";
import { strengthOfBlow, withTechnique } from "./damage.ts";
import type { Fight } from "./scene.ts";

/** What an attack is made with. */
export interface Blow {
  readonly weapon: Weapon | undefined;
  readonly tactic: Tactic | undefined;
  readonly stance: Tactic | undefined;
  /** The STA that it uses. */
  readonly effort: number;
}

function mayBleed(target: Person, severity: Roll, isSure: boolean, damage: number, fight: Fight): void {
  if (target.bleeding > 0 || (damage === 0 && fight.rules.bleedingNeedsDamage)) return;
  if (isSure || fight.procedures.goesBadly(target, fight)) startBleeding(target, severity, fight);
  else fight.story?.say(`${target.name} does not start to bleed.`);
}

function sufferTechnique(target: Person, tactic: Tactic | undefined, fight: Fight): void {
  if (tactic === undefined) return;
  const { holds, inflicts } = tactic.technique;
  if (holds !== undefined) {
    target.held |= bitOf(holds);
    fight.story?.say(`${target.name} is ${holds} until the turn ends.`);
  }
  if (inflicts === undefined) return;
  if (fight.procedures.goesBadly(target, fight)) inflict(target, inflicts, fight);
  else fight.story?.say(`${target.name} avoids being ${inflicts}.`);
}

/** A hit deals STR, plus technique and weapon, less armour (p. 47). Bleeding comes on top, armour or not (p. 61). */
export function landHit(
  attacker: Person,
  target: Person,
  { weapon, tactic, stance, effort }: Blow,
  fight: Fight,
): void {
  const { procedures, rules, story } = fight;
  const isCritical = (tactic?.technique.critical || stance?.technique.critical) ?? false;
  const effect = isCritical ? rollCritical(fight) : undefined;
  let damage = strengthOfBlow(attacker, weapon, fight);
  damage = withTechnique(withTechnique(damage, stance, weapon, effort, fight), tactic, weapon, effort, fight);
  if (isCritical) damage = criticalDamage(damage, effect, fight);
  if (fight.state.felled !== NONE)
    damage += because(story, DAMAGE, damage * (rules.finishOffFactor - 1), "finishing off");
  damage = procedures.pastArmor(attacker, target, damage, fight);
  story?.say(`The hit deals ${damage}.`);

  const severity = tactic?.technique.bleeds ?? stance?.technique.bleeds ?? weapon?.bleeds;
  if (effect?.bleeds) mayBleed(target, rules.bleedingSeverity, true, damage, fight);
  else if (severity !== undefined) mayBleed(target, severity, false, damage, fight);
  if (target.bleeding > 0) {
    damage += target.bleeding;
    target.hitThisRound = 1;
  }
  story?.say(
    `${target.name} ${loses(target, damage)}${target.bleeding > 0 ? `, ${target.bleeding} of it to bleeding` : ""}.`,
  );
  procedures.wound(target, damage, "blows", fight);

  if (isDown(target)) return;
  if (effect !== undefined) sufferCritical(target, effect, fight);
  sufferTechnique(target, stance, fight);
  sufferTechnique(target, tactic, fight);
}
