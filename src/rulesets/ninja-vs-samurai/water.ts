import type { ValuesOf } from "../../engine/api/field.ts";
import { AMOUNT, section } from "../declare.ts";
import type { FightRule } from "./fight/scene.ts";
import type { AnyScene, Person } from "./game.ts";

export const WATER_SETTINGS = section("water", "pp. 65-66", {
  waterRoll: {
    type: "choice",
    choices: ["shared", "each"],
    default: "shared",
    basis: "reading",
    meaning: "Deep and fast water are rolled once for everyone, or for each character.",
  },
  deepWaterMovement: {
    ...AMOUNT,
    default: "1d4",
    label: "MOV lost to deep water",
    meaning: "Taken off MOV in deep water.",
  },
  deepWaterAwareness: {
    ...AMOUNT,
    default: "1d4",
    label: "AWA lost to deep water",
    meaning: "Taken off AWA, and added to STE, in deep water.",
  },
  fastWaterMovement: {
    ...AMOUNT,
    default: "1d4+2",
    label: "MOV lost to fast water",
    meaning: "Taken off MOV in fast water.",
  },
});
declare module "./game.ts" {
  interface Rules extends ValuesOf<typeof WATER_SETTINGS> {}
}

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

/** Deep or fast water (pp. 65-66) is rolled as the fight starts, and bears on an ambush and on moving. */
export const roughWater: FightRule = {
  applies: isRoughWater,
  topics: () => ["water"],

  atStart: { each: enterWater },
  // With no gap to close its rolls have done all they can, and the exact solver need not tell them apart.
  beforeFirstRound({ cast, options }) {
    if (options.distance === 0) cast.forEach(leaveWater);
  },
  atEnd: leaveWater,
};
