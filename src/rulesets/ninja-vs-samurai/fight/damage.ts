import { because } from "../common-rolls.ts";
import type { AnyScene, Person } from "../game.ts";
import { armorOf, perPoint } from "../health.ts";
import { inWords, type Tactic } from "../kit.ts";
import type { Weapon } from "../tables/weapons.ts";
import { DAMAGE } from "./critical-hit.ts";

function strengthOfWeapon(attacker: Person, weapon: Weapon, { rules, story }: AnyScene): number {
  const addsStrength = weapon.range === undefined && rules.weaponDamage === "add";
  const strength = addsStrength ? because(story, DAMAGE, attacker.str, "STR") : 0;
  story?.note(DAMAGE, weapon.atp, inWords(weapon.id));
  return strength + weapon.atp;
}

/** What the fighter and its weapon put into a hit (pp. 47, 54). A shot deals ATP alone. */
export function strengthOfBlow(attacker: Person, weapon: Weapon | undefined, scene: AnyScene): number {
  return weapon === undefined
    ? because(scene.story, DAMAGE, attacker.str, "STR")
    : strengthOfWeapon(attacker, weapon, scene);
}

/** The damage with a technique's part in it. `effort` is the STA that the attack used. */
export function withTechnique(
  damage: number,
  tactic: Tactic | undefined,
  weapon: Weapon | undefined,
  effort: number,
  { rules, story }: AnyScene,
): number {
  if (tactic === undefined) return damage;
  const { technique, name } = tactic;
  if (technique.harmless) return damage + because(story, DAMAGE, -damage, name);
  if (weapon?.range !== undefined && !rules.shotsTakeTechniqueDamage) return damage;
  const power = technique.allOut ? perPoint(effort, rules.powerStrikePerSta) : 0;
  return damage + because(story, DAMAGE, technique.damage + power, name);
}

export function pastArmor(_attacker: Person, defender: Person, damage: number, { rules, story }: AnyScene): number {
  return Math.max(0, damage + because(story, DAMAGE, 0 - armorOf(defender, rules), "armour"));
}
