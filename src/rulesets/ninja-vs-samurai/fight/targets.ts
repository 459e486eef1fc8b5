import type { AnyScene, Person } from "../game.ts";
import { isFighting } from "./scene.ts";

function anyOf(enemies: readonly Person[], { dice, story }: AnyScene): Person | undefined {
  const standing = enemies.filter(isFighting);
  if (standing.length < 2) return standing[0];
  const picked = standing[dice.roll(standing.length) - 1];
  story?.say(`The choice of target falls on ${picked.name}.`);
  return picked;
}

/** The standing enemy that a fighter's `target` picks. File order settles ties. */
export function pickTarget(attacker: Person, scene: AnyScene): Person | undefined {
  const enemies = scene.enemiesOf(attacker);
  const { target } = attacker.sheet;
  if (target === "random") return anyOf(enemies, scene);
  const sign = target === "weakest" ? 1 : -1;
  let picked: Person | undefined;
  for (let i = 0; i < enemies.length; i++) {
    const enemy = enemies[i];
    if (!isFighting(enemy)) continue;
    if (target === "first") return enemy;
    if (picked === undefined || sign * enemy.hea < sign * picked.hea) picked = enemy;
  }
  return picked;
}
