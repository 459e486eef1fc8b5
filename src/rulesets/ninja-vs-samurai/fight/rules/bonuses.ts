import type { ValuesOf } from "../../../../engine/api/field.ts";
import { RATE, section } from "../../../declare.ts";
import { perPoint } from "../../health.ts";
import { ACTION, because, REACTION } from "../../rolls.ts";
import type { Fight, Fighter, FightRule } from "../scene.ts";

export const BONUS_SETTINGS = section("fight", "pp. 47-51", {
  reactionPerDef: {
    ...RATE,
    default: 0,
    basis: "house",
    page: undefined,
    meaning: "A Reaction bonus for each point of DEF, rounded down.",
  },
});
declare module "../../game.ts" {
  interface Rules extends ValuesOf<typeof BONUS_SETTINGS> {}
}

/** A sheet's flat bonus to Control Rolls. */
export const ownControlBonus: FightRule = {
  applies: ({ cast }) => cast.some(({ sheet }) => sheet.control !== 0),
  controlBonus: ({ name, sheet }, { story }) => because(story, name, sheet.control, "own bonus"),
};

/** A sheet's flat bonuses to Action and Reaction Rolls. */
export const ownAttackBonuses: FightRule = {
  applies: ({ cast }) => cast.some(({ sheet }) => sheet.action !== 0 || sheet.reaction !== 0),
  actionBonus: ({ sheet }, _, { story }) => because(story, ACTION, sheet.action, "own bonus"),
  reactionBonus: ({ sheet }, _, { story }) => because(story, REACTION, sheet.reaction, "own bonus"),
};

/** Days of doubling make it huge, which a replay should explain. */
function penaltyOf({ hungerPenalty }: Fighter, roll: string, { story }: Fight): number {
  return because(
    story,
    roll,
    0 - hungerPenalty,
    hungerPenalty > 100 ? "deprivation, doubled again and again" : "deprivation",
  );
}

/** The penalty that an earlier stage of thirst or hunger has left (p. 61). */
export const deprivationPenalty: FightRule = {
  applies: ({ position }) => position > 0,
  actionBonus: (attacker, _, fight) => penaltyOf(attacker, ACTION, fight),
  reactionBonus: (defender, _, fight) => penaltyOf(defender, REACTION, fight),
};

/** A house rule: each point of DEF adds to Reaction Rolls. */
export const reactionPerDef: FightRule = {
  applies: ({ rules }) => rules.reactionPerDef > 0,
  reactionBonus: ({ def }, _, { rules, story }) => because(story, REACTION, perPoint(def, rules.reactionPerDef), "DEF"),
};
