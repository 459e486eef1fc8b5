import { counted } from "../../../common/counted.ts";
import { because } from "../common-rolls.ts";
import { inflict } from "../conditions.ts";
import type { Person } from "../game.ts";
import type { Rules } from "../settings/index.ts";
import type { Fight } from "./scene.ts";

export type CriticalEffect = Rules["criticalTable"][number];

export const DAMAGE = "Damage";

/** After a hit, a high enough Critical Roll earns a row of the table (p. 54). */
export function rollCritical({ dice, rules }: Fight): CriticalEffect | undefined {
  if (dice.atMost(rules.criticalDie, rules.criticalAt - 1)) return undefined;
  const rolled = dice.total(rules.criticalTableDie);
  return rules.criticalTable.find(({ upTo }) => rolled <= upTo);
}

/** The damage of a declared critical attack, before armour. */
export function criticalDamage(damage: number, effect: CriticalEffect | undefined, fight: Fight): number {
  const { dice, rules, story } = fight;
  if (effect === undefined) {
    return rules.failedCritical === "ordinary-hit"
      ? damage
      : damage + because(story, DAMAGE, -damage, "failed critical");
  }
  return damage + because(story, DAMAGE, damage * (effect.factor - 1) + dice.total(effect.damage), "critical hit");
}

export function sufferCritical(target: Person, { inflicts, paralyses }: CriticalEffect, fight: Fight): void {
  if (inflicts !== undefined) inflict(target, inflicts, fight);
  if (paralyses === undefined) return;
  const rounds = fight.dice.total(paralyses);
  const timer = rounds + (fight.rules.paralysisCounts === "from-next-round" ? 1 : 0);
  target.paralysedFor = Math.max(target.paralysedFor, timer);
  fight.story?.say(`${target.name} has no turns or reactions for ${counted(rounds, "round")}.`);
}
