import type { AnyScene, Person } from "./game.ts";

export function isRoughWater({ environment: { water } }: Pick<AnyScene, "environment">): boolean {
  return water.includes("deep") || water.includes("fast");
}

/** Deep and fast water (pp. 65-66), rolled as a stage starts and holding for that stage. */
export function enterWater(character: Person, { cast, dice, environment, rules, story }: AnyScene): void {
  const isShared = rules.waterRoll === "shared";
  if (isShared && character !== cast[0]) {
    character.movLost = cast[0].movLost;
    character.awaLost = cast[0].awaLost;
    return;
  }
  if (environment.water.includes("deep")) {
    character.movLost += dice.total(rules.deepWaterMovement);
    character.awaLost = dice.total(rules.deepWaterAwareness);
  }
  if (environment.water.includes("fast")) character.movLost += dice.total(rules.fastWaterMovement);
  story?.say(
    `The water takes ${character.movLost} MOV from ${isShared ? "everyone" : character.name}${
      character.awaLost > 0 ? `, and moves ${character.awaLost} from AWA to STE` : ""
    }.`,
  );
}

export function leaveWater(character: Person): void {
  character.movLost = 0;
  character.awaLost = 0;
}

export function awarenessOf(character: Person): number {
  return Math.max(0, character.awa - character.awaLost);
}

export function stealthOf(character: Person): number {
  return character.ste + character.awaLost;
}
