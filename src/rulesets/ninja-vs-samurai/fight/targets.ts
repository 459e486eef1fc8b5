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
  if (enemies.length === 1) return isFighting(enemies[0]) ? enemies[0] : undefined;
  const { preference } = attacker.kit;
  if (preference === undefined) return anyOf(enemies, scene);
  let picked: Person | undefined;
  for (let i = 0; i < enemies.length; i++) {
    const enemy = enemies[i];
    if (isFighting(enemy) && (picked === undefined || Math.imul(preference, enemy.hea - picked.hea) < 0))
      picked = enemy;
  }
  return picked;
}

/** Whether hitting a target can only confirm it as the one to pick. */
export function keepsTarget({ kit: { preference } }: Person): boolean {
  return preference === 1 || preference === 0;
}
