import type { ValuesOf } from "../../../../engine/api/field.ts";
import { BONUS, section } from "../../../declare.ts";
import { NONE } from "../../game.ts";
import { FLEEING, hasStatus, isCollapsed, isDead, isDown, kill } from "../../health.ts";
import { because, DAMAGE } from "../../rolls.ts";
import type { FightRule } from "../scene.ts";

export const FINISH_OFF_SETTINGS = section("finish-off", "p. 48", {
  finishOffFactor: {
    ...BONUS,
    min: 0,
    max: 100,
    default: 2,
    meaning: "What a blow to a felled foe is multiplied by, before armour.",
  },
  finishOffCollapsed: {
    type: "flag",
    default: true,
    basis: "assumed",
    meaning: "Whether the fallen foes whom a winning side kills include those collapsed from heat or cold.",
  },
});
declare module "../../game.ts" {
  interface Rules extends ValuesOf<typeof FINISH_OFF_SETTINGS> {}
}

/** The foe whom the actor has just felled. */
const SHARED = { foeToFinish: NONE };

/** Finishing off (p. 48): a side spends its remaining STA on a foe just felled, unopposed and for double damage. */
export const finishingOff: FightRule<object, typeof SHARED> = {
  applies: ({ options }) => options.finishOff !== undefined,
  sharedState: SHARED,
  topics: () => ["finish-off"],

  afterAction(fighter, target, { options, state }) {
    if (fighter.side === options.finishOff) state.foeToFinish = isDown(target) && !isDead(target) ? target.index : NONE;
  },
  forcedTarget: (_, { everyone, state }) => (state.foeToFinish === NONE ? undefined : everyone[state.foeToFinish]),
  cannotReact: (_, { state }) => state.foeToFinish !== NONE,
  damage(damage, _attacker, _target, _weapon, { rules, state, story }) {
    if (state.foeToFinish === NONE) return damage;
    return damage + because(story, DAMAGE, damage * (rules.finishOffFactor - 1), "finishing off");
  },
  endOfTurn(_, { state }) {
    state.foeToFinish = NONE;
  },

  // If that side wins, all its fallen foes die. Those who fled are not there.
  atEnd(fighter, fight) {
    const { options, rules, story, winner } = fight;
    if (winner !== options.finishOff || fighter.side === winner || isDead(fighter) || hasStatus(fighter, FLEEING))
      return;
    if (!isDown(fighter) && !(isCollapsed(fighter) && rules.finishOffCollapsed)) return;
    story?.say(`${fighter.name} is finished off.`, { kind: "finished-off", who: fighter.name });
    kill(fighter, "blows", fight);
    story?.harmed(fighter, 0, "blows", undefined, "finishing-off");
  },
};
