import type { ValuesOf } from "../../../../engine/api/field.ts";
import type { Catalog } from "../../../../engine/api/ruleset.ts";
import { BONUS, section } from "../../../declare.ts";
import { isFighting } from "../../health.ts";
import { because } from "../../rolls.ts";
import { WEAPON_FIELDS } from "../../sheet.ts";
import { isAsRain, spoilsShots, stormOf } from "../../weather.ts";
import { attack } from "../attack.ts";
import type { Fight, Fighter, FightRule } from "../scene.ts";
import { staLeft } from "../scene.ts";
import type { DistanceState, SharedGap } from "./distance.ts";
import { gapBetween } from "./distance.ts";

// Weapons (pp. 54-59): their numbers, reach and shooting.

export const WEAPONS: Catalog = {
  meaning: "Weapons (pp. 54-59). No bow's figures were available, so the bow is assumed.",
  fields: WEAPON_FIELDS,
  entries: { katana: { atp: 20, reach: 1, bleeds: "1d4" }, bow: { atp: 12, range: 60 } },
  assumed: { bow: "No bow's figures were available, so this one is a stand-in." },
};

export const SHOOTING_SETTINGS = section("shooting", "pp. 54-59", {
  shotCost: { ...BONUS, min: 1, default: 3, unit: "STA", meaning: "What one shot costs." },
  tooTiredToShoot: {
    type: "choice",
    choices: ["ends-turn", "unarmed"],
    default: "ends-turn",
    basis: "assumed",
    meaning: "What an archer does with too little STA left for another shot.",
  },
  unableToShoot: {
    type: "choice",
    choices: ["unarmed", "ends-turn"],
    default: "unarmed",
    basis: "assumed",
    meaning: "What an archer does who cannot shoot at all, for range, weather or STA.",
  },
  bowCountsAsArmed: {
    type: "flag",
    default: false,
    basis: "assumed",
    meaning: "Whether a bow denies an enemy its reach.",
  },
  shotsTakeTechniqueDamage: {
    type: "flag",
    default: true,
    basis: "assumed",
    meaning: "Whether a technique's damage is added to a shot. STR never is.",
  },
  rainRange: {
    type: "share",
    default: 0.5,
    basis: "assumed",
    page: "p. 66",
    meaning: "The share of a projectile's range left in rain, snow or sleet.",
  },
});
declare module "../../game.ts" {
  interface Rules extends ValuesOf<typeof SHOOTING_SETTINGS> {}
}

function facesWeapon(fighter: Fighter, fight: Fight): boolean {
  for (const enemy of fight.enemiesOf(fighter)) {
    const isArmed = enemy.kit.blade !== undefined || (enemy.kit.bow !== undefined && fight.rules.bowCountsAsArmed);
    if (isArmed && isFighting(enemy)) return true;
  }
  return false;
}

/** Reach (pp. 54-59): a weapon adds to Control Rolls while no standing enemy is armed. */
export const reach: FightRule = {
  applies: ({ cast }) => cast.some(({ sheet }) => sheet.weapon?.reach),

  controlBonus(fighter, fight) {
    const bonus = fighter.sheet.weapon?.reach ?? 0;
    return bonus === 0 || facesWeapon(fighter, fight) ? 0 : because(fight.story, fighter.name, bonus, "reach");
  },
};

/** What keeps an archer from shooting at all, if anything does (pp. 54-59, 66). */
function hindranceToShot(archer: Fighter, range: number, gap: number, fight: Fight): string | undefined {
  if (archer.sta < fight.rules.shotCost) return `a shot costs ${fight.rules.shotCost} STA, and it has ${archer.sta}`;
  if (spoilsShots(stormOf(fight))) return "the storm is too strong";
  return gap <= range * (isAsRain(fight) ? fight.rules.rainRange : 1) ? undefined : "the target is out of range";
}

/** Shooting (pp. 54-59): an archer shoots if it can, for `shotCost` STA. If not, it ends its turn or acts as unarmed. */
export const shooting: FightRule<DistanceState, SharedGap> = {
  applies: ({ cast }) => cast.some(({ kit }) => kit.bow !== undefined),
  topics: () => ["shooting"],

  otherAction(archer, target, fight) {
    const { bow } = archer.kit;
    if (bow?.range === undefined) return undefined;
    const { rules, state, story } = fight;
    const hindrance = hindranceToShot(archer, bow.range, gapBetween(archer, target, fight), fight);
    if (hindrance === undefined && staLeft(archer, fight) >= rules.shotCost)
      return attack(archer, target, bow, rules.shotCost, fight);
    if (hindrance !== undefined && state.staSpent === 0) {
      story?.unable(archer, bow.id, hindrance);
      story?.say(`${archer.name} cannot shoot: ${hindrance}.`, { kind: "cannot-shoot", who: archer.name, hindrance });
    }
    const instead = hindrance === undefined ? rules.tooTiredToShoot : rules.unableToShoot;
    return instead === "ends-turn" ? false : undefined;
  },
};
