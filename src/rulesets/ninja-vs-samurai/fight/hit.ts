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
import type { Flourish } from "./techniques.ts";
import { BLEEDING } from "./uses.ts";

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

function withFlourish(strength: number, weapon: Weapon | undefined, flourish: Flourish, fight: Fight): number {
  const { tactic, stance, effort } = flourish;
  const damage = withTechnique(withTechnique(strength, stance, weapon, effort, fight), tactic, weapon, effort, fight);
  if (!tactic?.technique.critical && !stance?.technique.critical) return damage;
  flourish.critical = rollCritical(fight);
  return criticalDamage(damage, flourish.critical, fight);
}

function sufferFlourish(target: Person, { tactic, stance, critical }: Flourish, fight: Fight): void {
  if (isDown(target)) return;
  if (critical !== undefined) sufferCritical(target, critical, fight);
  sufferTechnique(target, stance, fight);
  sufferTechnique(target, tactic, fight);
}

/** What bleeding adds to a hit, armour or not (p. 61), having perhaps started with it. */
function bleedingFrom(
  target: Person,
  damage: number,
  weapon: Weapon | undefined,
  flourish: Flourish | undefined,
  fight: Fight,
): number {
  const severity = flourish?.tactic?.technique.bleeds ?? flourish?.stance?.technique.bleeds ?? weapon?.bleeds;
  if (flourish?.critical?.bleeds) mayBleed(target, fight.rules.bleedingSeverity, true, damage, fight);
  else if (severity !== undefined) mayBleed(target, severity, false, damage, fight);
  if (target.bleeding > 0) target.hitThisRound = 1;
  return target.bleeding;
}

function withFinishing(damage: number, { rules, story }: Fight): number {
  return damage + because(story, DAMAGE, damage * (rules.finishOffFactor - 1), "finishing off");
}

function tellDamage(damage: number, { story }: Fight): void {
  story?.say(`The hit deals ${damage}.`);
}

function tellLoss(target: Person, damage: number, { story }: Fight): void {
  const bleeding = target.bleeding > 0 ? `, ${target.bleeding} of it to bleeding` : "";
  if (damage > 0) story?.say(`${target.name} ${loses(target, damage)}${bleeding}.`);
}

/** A hit deals STR, plus technique and weapon, less armour (p. 47). */
export function landHit(
  attacker: Person,
  target: Person,
  weapon: Weapon | undefined,
  flourish: Flourish | undefined,
  fight: Fight,
): void {
  const { procedures, story } = fight;
  let damage = strengthOfBlow(attacker, weapon, fight);
  if (flourish !== undefined) damage = withFlourish(damage, weapon, flourish, fight);
  if (fight.state.felled !== NONE) damage = withFinishing(damage, fight);
  damage = procedures.pastArmor(attacker, target, damage, fight);
  if (story !== undefined) tellDamage(damage, fight);
  if (fight.kit.uses & BLEEDING) damage += bleedingFrom(target, damage, weapon, flourish, fight);
  if (story !== undefined) tellLoss(target, damage, fight);
  procedures.wound(target, damage, "blows", fight);
  if (flourish !== undefined) sufferFlourish(target, flourish, fight);
}
